"""/hp."""

from discord import app_commands
from discord.ext import commands

from wergild.client import Wergild
from wergild.game.harm import treatments, wounds
from wergild_cogs.cards.card import Card
from wergild_cogs.cards.report import report_card
from wergild_cogs.desk.answering import answers
from wergild_cogs.desk.asking import Interaction, caller
from wergild_cogs.desk.options import AnyCharacter, OwnCharacter


class HitPoints(commands.GroupCog, name="hp", description="Damage, healing and falls"):
    @app_commands.command()
    @answers
    async def damage(
        self, interaction: Interaction, character: AnyCharacter, amount: str, armour: bool = False
    ) -> Card:
        """GM: deal damage, with the wound that it makes.

        Args:
            character: Who is hurt
            amount: A number or dice, such as 5 or 2d6
            armour: Roll their armour against it; by default it does not count
        """
        asking = caller(interaction)
        return report_card(await wounds.damage(asking, character, amount, armour=armour))

    @app_commands.command()
    @answers
    async def heal(
        self, interaction: Interaction, character: AnyCharacter, amount: str, revive: bool = False
    ) -> Card:
        """GM: give hit points back.

        Args:
            character: Who is healed
            amount: A number, dice such as 1d6, or all
            revive: Bring them back from the dead, with this many hit points
        """
        return report_card(await wounds.heal(caller(interaction), character, amount, revive=revive))

    @app_commands.command()
    @answers
    async def fall(self, interaction: Interaction, character: AnyCharacter, height: str) -> Card:
        """GM: roll the damage of a fall. Armour does not help.

        Args:
            character: Who falls
            height: Such as 20 ft or 6 m
        """
        return report_card(await wounds.fall(caller(interaction), character, height))

    @app_commands.command()
    @answers
    async def firstaid(
        self,
        interaction: Interaction,
        patient: AnyCharacter | None = None,
        character: OwnCharacter | None = None,
    ) -> Card:
        """Tend fresh wounds. A patient gets one attempt until they are wounded again.

        Args:
            patient: Who is tended; the healer if left out
            character: The healer; your active character if left out
        """
        return report_card(await treatments.first_aid(caller(interaction), patient, character))


async def setup(bot: Wergild) -> None:
    await bot.add_cog(HitPoints())
