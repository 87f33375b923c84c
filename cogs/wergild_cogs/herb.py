"""/herb."""

from discord import app_commands
from discord.ext import commands

from wergild.client import Wergild
from wergild.game.harm import lore
from wergild_cogs.cards.card import Card
from wergild_cogs.cards.finds import finds_card
from wergild_cogs.cards.report import report_card
from wergild_cogs.desk.answering import answers
from wergild_cogs.desk.asking import Interaction, caller, chosen
from wergild_cogs.desk.options import Completed, OwnCharacter
from wergild_cogs.desk.router import on

_finds = Completed(lambda asking, typed, given: lore.complete(asking, typed, given.character))
Find = app_commands.Transform[str, _finds]


class Herb(commands.GroupCog, name="herb", description="Plants and remedies"):
    @app_commands.command()
    @answers
    async def forage(
        self,
        interaction: Interaction,
        find: Find | None = None,
        character: OwnCharacter | None = None,
    ) -> Card:
        """Look for a remedy or another plant with Plant Lore, once a game day.

        Args:
            find: What to look for; leave it out for a menu
            character: Your active character if left out
        """
        if find is None:
            return finds_card(await lore.finds(caller(interaction), character))
        return report_card(await lore.forage(caller(interaction), find, character))

    @on("herb.forage")
    async def choose_find(self, interaction: Interaction, character_id: int) -> Card:
        find = chosen(interaction)[0]
        return report_card(await lore.forage(caller(interaction), find, character_id))


async def setup(bot: Wergild) -> None:
    await bot.add_cog(Herb())
