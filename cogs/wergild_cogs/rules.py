"""/rules."""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from wergild.client import Wergild
from wergild.game import lookups
from wergild_cogs.cards.card import Card
from wergild_cogs.cards.rules import answer_card, index_card
from wergild_cogs.desk.answering import answers
from wergild_cogs.desk.asking import Interaction, caller, chosen
from wergild_cogs.desk.options import Completed, anywhere
from wergild_cogs.desk.router import on

_topics = Completed(lambda asking, typed, _: lookups.complete(asking, typed))
Question = app_commands.Transform[str, _topics]


class Rules(commands.Cog):
    @app_commands.command()
    @anywhere
    @answers
    async def rules(self, interaction: Interaction, topic: Question | None = None) -> Card:
        """Look up any rule, table, item or price.

        Args:
            topic: Such as crit, falling or how much is a horse; the index if left out
        """
        if topic is None:
            return index_card(await lookups.contents(caller(interaction)))
        return answer_card(await lookups.look_up(caller(interaction), topic))

    @on("rules.index")
    async def index(self, interaction: Interaction) -> Card:
        return replace(index_card(await lookups.contents(caller(interaction))), replaces=True)

    @on("rules.open")
    async def open(self, interaction: Interaction, _menu: str) -> Card:
        return await self.page(interaction, 0, chosen(interaction)[0])

    @on("rules.page")
    async def page(self, interaction: Interaction, page: int, label: str) -> Card:
        answer = await lookups.look_up(caller(interaction), label)
        return replace(answer_card(answer, page), replaces=True)


async def setup(bot: Wergild) -> None:
    await bot.add_cog(Rules())
