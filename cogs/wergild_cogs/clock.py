"""/time."""

from discord import app_commands
from discord.ext import commands

from wergild.client import Wergild
from wergild.game.harm import clock
from wergild_cogs.cards.card import Card
from wergild_cogs.cards.clock import preview_card
from wergild_cogs.cards.report import report_card
from wergild_cogs.desk.answering import answers
from wergild_cogs.desk.asking import Interaction, caller
from wergild_cogs.desk.options import AnyCharacter
from wergild_cogs.desk.router import on


class Time(commands.GroupCog, name="time", description="Game time"):
    @app_commands.command(name="pass")
    @answers
    async def preview(
        self, interaction: Interaction, duration: str, character: AnyCharacter | None = None
    ) -> Card:
        """GM: move game time, running poisons and rest. You see what falls due first.

        Args:
            duration: Such as 3 rounds, 10 minutes or 2 days 4 hours
            character: For them alone; everyone if left out
        """
        return preview_card(await clock.preview(caller(interaction), duration, character))

    @on("time.pass")
    async def let_pass(self, interaction: Interaction, offer_id: int) -> Card:
        return report_card(await clock.let_pass(caller(interaction), offer_id), replaces=True)


async def setup(bot: Wergild) -> None:
    await bot.add_cog(Time())
