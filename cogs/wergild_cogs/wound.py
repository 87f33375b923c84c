"""/wound and /fumble, and the button that stands a fumbler up."""

from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from wergild.client import Wergild
from wergild.game.combat import fumbles
from wergild.game.harm import wounds
from wergild.rules.events.combat import FumbleKind
from wergild_cogs.cards.card import Card
from wergild_cogs.cards.report import report_card
from wergild_cogs.desk.answering import answers
from wergild_cogs.desk.asking import Interaction, caller
from wergild_cogs.desk.options import AnyCharacter, Completed, anywhere
from wergild_cogs.desk.router import on

_weapons = Completed(
    lambda asking, typed, given: fumbles.complete_weapon(asking, typed, given.kind, given.character)
)
FumbledWeapon = app_commands.Transform[str, _weapons]

_KINDS = [
    Choice(name="Hand weapon or shield", value=FumbleKind.HAND.value),
    Choice(name="Missile, shot or thrown", value=FumbleKind.MISSILE.value),
    Choice(name="Natural weapon", value=FumbleKind.NATURAL.value),
]


class Wound(commands.Cog):
    @app_commands.command()
    @anywhere
    @answers
    async def wound(
        self,
        interaction: Interaction,
        character: AnyCharacter | None = None,
        roll: Range[int, 1, 100] | None = None,
    ) -> Card:
        """Roll on the major wound table for a lasting injury.

        Args:
            character: GM: put the injury on this character's sheet
            roll: Look up this d100 instead of rolling
        """
        return report_card(await wounds.injure(caller(interaction), character, roll))

    @app_commands.command()
    @app_commands.choices(kind=_KINDS)
    @anywhere
    @answers
    async def fumble(
        self,
        interaction: Interaction,
        kind: str,
        character: AnyCharacter | None = None,
        weapon: FumbledWeapon | None = None,
    ) -> Card:
        """Roll on a fumble table.

        Args:
            kind: Which table
            character: GM: apply the fumble to this character
            weapon: Their best of that kind if left out
        """
        asking = caller(interaction)
        return report_card(await fumbles.fumble(asking, FumbleKind(kind), character, weapon))

    @on("stand")
    async def stand(self, interaction: Interaction, character_id: int) -> Card:
        return report_card(await fumbles.stand(caller(interaction), character_id))


async def setup(bot: Wergild) -> None:
    await bot.add_cog(Wound())
