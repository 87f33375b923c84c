"""/poison."""

from dataclasses import replace

from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from wergild.client import Wergild
from wergild.game import poisons, reports
from wergild.rules.gear import Dose
from wergild_cogs.cards.card import Card
from wergild_cogs.cards.report import report_card
from wergild_cogs.desk.answering import answers
from wergild_cogs.desk.asking import Interaction, caller
from wergild_cogs.desk.options import AnyCharacter

_KINDS = [
    Choice(name="1 · Damage, at once", value=1),
    Choice(name="2 · Slow death, in minutes to days", value=2),
    Choice(name="3 · Paralysis or sleep, for hours", value=3),
    Choice(name="4 · Illness, draining CON for days", value=4),
    Choice(name="5 · Rapid death, within minutes", value=5),
]


class Poison(commands.GroupCog, name="poison", description="Poisons and antidotes"):
    @app_commands.command()
    @app_commands.choices(kind=_KINDS)
    @answers
    async def apply(
        self,
        interaction: Interaction,
        character: AnyCharacter,
        kind: int,
        potency: Range[int, 1, 1000] | None = None,
        sleep: bool = False,
    ) -> Card:
        """GM: poison someone. Only you are told how long they have.

        Args:
            character: Who is poisoned
            kind: The poison's class
            potency: Must overcome their CON; with none there is no save
            sleep: For class 3: sleep instead of paralysis
        """
        asking = caller(interaction)
        report = await poisons.apply(asking, character, Dose(kind, potency, sleep))
        card = report_card(report)
        if not report.withheld:
            return card
        return replace(card, aside=report_card(await reports.details(asking, report.entry_id)))

    @app_commands.command()
    @answers
    async def cure(self, interaction: Interaction, character: AnyCharacter) -> Card:
        """GM: end every poison running in someone. What it took stays lost.

        Args:
            character: Who gets the antidote
        """
        return report_card(await poisons.cure(caller(interaction), character))


async def setup(bot: Wergild) -> None:
    await bot.add_cog(Poison())
