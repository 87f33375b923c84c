"""/help."""

from discord import app_commands
from discord.ext import commands

from wergild.client import Wergild
from wergild_cogs.cards.card import Card
from wergild_cogs.cards.help import Command, help_card
from wergild_cogs.desk.answering import answers
from wergild_cogs.desk.asking import Interaction, chosen
from wergild_cogs.desk.options import anywhere
from wergild_cogs.desk.router import on


class Help(commands.Cog):
    @app_commands.command()
    @anywhere
    @answers
    async def help(self, interaction: Interaction) -> Card:
        """What to type first, and what every command does."""
        return help_card(_commands(interaction.client))

    @on("help.page")
    async def page(self, interaction: Interaction) -> Card:
        return help_card(_commands(interaction.client), chosen(interaction)[0])


def _commands(bot: Wergild) -> list[Command]:
    return [
        Command(each.qualified_name, each.description)
        for each in bot.tree.walk_commands()
        if isinstance(each, app_commands.Command)
    ]


async def setup(bot: Wergild) -> None:
    await bot.add_cog(Help())
