"""Paying real-time schedules as they fall due, and telling the GM of cards that went astray."""

import logging
from contextlib import suppress

from discord.ext import commands, tasks

from wergild.client import Wergild
from wergild.game import unposted
from wergild.game.game import Unavailable
from wergild.game.treasure import paydays
from wergild.rules.refusal import Refusal
from wergild_cogs.cards.schedules import news_card
from wergild_cogs.desk.asking import Interaction, caller
from wergild_cogs.desk.drawing import drawn
from wergild_cogs.desk.resending import UNDELIVERED

log = logging.getLogger(__name__)


async def pay_what_is_due(bot: Wergild) -> set[int]:
    """Returns the servers that may have new post. Another process pays those that it holds."""
    due = [each for each in await paydays.due_now(bot.game) if bot.get_guild(each.server_id)]
    for payday in due:
        assert bot.user, "known before any server is"
        try:
            with suppress(Refusal):
                await paydays.keep(bot.game, payday, bot.user.id)
                log.info("server=%d schedule=%d outcome=done", payday.server_id, payday.schedule_id)
        except Unavailable as error:
            log.warning("%s will be tried again: %s", payday, error)
        except Exception:
            log.exception("%s could not be paid, and will be tried again", payday)
    return {each.server_id for each in due}


class Paymaster(commands.Cog):
    def __init__(self, bot: Wergild) -> None:
        self.bot = bot

    async def cog_load(self) -> None:
        await unposted.recall(self.bot.game)
        self.tick.start()

    async def cog_unload(self) -> None:
        self.tick.cancel()

    @tasks.loop(seconds=60)
    async def tick(self) -> None:
        if not self.bot.guilds:
            return
        try:
            for server_id in await pay_what_is_due(self.bot):
                self.bot.dispatch("post", server_id)
        except Unavailable as error:
            log.warning("The schedules could not be read: %s", error)
        except Exception:
            # An exception would end the loop for good.
            log.exception("The schedules could not be read")

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self.tick()

    @commands.Cog.listener()
    async def on_news(self, interaction: Interaction) -> None:
        asking = caller(interaction)
        try:
            news = await unposted.news(asking)
            if news.missed:
                await interaction.followup.send(**drawn(news_card(news)), ephemeral=True)
            await unposted.forget(asking, news)
        except (*UNDELIVERED, Unavailable) as error:
            log.warning("Server %s's GM will be told next time: %s", asking.server_id, error)


async def setup(bot: Wergild) -> None:
    await bot.add_cog(Paymaster(bot))
