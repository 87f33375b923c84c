"""Telling a GM, after their next command, of what went wrong while nobody was asking."""

import logging

from discord.ext import commands

from wergild.client import Wergild
from wergild.game import unposted
from wergild.game.game import Unavailable
from wergild_cogs.cards.homebrew import MISFIT
from wergild_cogs.cards.schedules import news_card
from wergild_cogs.desk.asking import Interaction, caller
from wergild_cogs.desk.drawing import drawn
from wergild_cogs.desk.resending import UNDELIVERED

log = logging.getLogger(__name__)


class Herald(commands.Cog):
    @commands.Cog.listener()
    async def on_news(self, interaction: Interaction) -> None:
        asking = caller(interaction)
        try:
            news = await unposted.news(asking)
            if news.missed:
                await interaction.followup.send(**drawn(news_card(news)), ephemeral=True)
            if news.misfit:
                await interaction.followup.send(**drawn(MISFIT), ephemeral=True)
            await unposted.forget(asking, news)
        except (*UNDELIVERED, Unavailable) as error:
            log.warning("Server %s's GM will be told next time: %s", asking.server_id, error)


async def setup(bot: Wergild) -> None:
    await unposted.recall(bot.game)
    await bot.add_cog(Herald())
