"""Delivering the outbox: after each action that adds to it, and by a slow poll."""

import asyncio
import logging
from weakref import WeakValueDictionary

import discord
from discord.ext import commands, tasks

from wergild.client import Wergild
from wergild.game import post, reports
from wergild.game.game import Caller, Unavailable
from wergild.game.post import Errand, Notice
from wergild_cogs.cards.report import report_card
from wergild_cogs.desk.drawing import drawn

log = logging.getLogger(__name__)


class Courier(commands.Cog):
    def __init__(self, bot: Wergild) -> None:
        self.bot = bot
        self._rounds: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def cog_load(self) -> None:
        self.poll.start()

    async def cog_unload(self) -> None:
        self.poll.cancel()

    @tasks.loop(seconds=60)
    async def poll(self) -> None:
        try:
            for server_id in await post.servers_waiting(self.bot.game):
                if self.bot.get_guild(server_id):
                    await self.on_post(server_id)
        except Exception:
            # An exception would end the loop for good.
            log.exception("The outbox could not be polled")

    @commands.Cog.listener()
    async def on_post(self, server_id: int) -> None:
        game = self.bot.game
        asking = Caller(game, server_id, channel_id=0, user_id=0, key="")
        async with self._rounds.setdefault(server_id, asyncio.Lock()):
            game.has_post.discard(server_id)
            try:
                for notice in await post.waiting(asking):
                    await self._attempt(asking, notice)
            except (discord.DiscordServerError, OSError, Unavailable) as error:
                log.warning("Server %s's outbox waits for the next poll: %s", server_id, error)

    async def _attempt(self, asking: Caller, notice: Notice) -> None:
        try:
            await self._deliver(asking, notice)
        except discord.DiscordServerError:
            raise
        except discord.HTTPException as error:
            # It is not tried again: repeated 403s get a host banned.
            log.warning("Channel %s refused a message: %s", notice.channel_id, error)
        await post.settle(asking, notice)

    async def _deliver(self, asking: Caller, notice: Notice) -> None:
        channel = self.bot.get_partial_messageable(notice.channel_id)
        match notice.kind:
            case Errand.POST:
                if report := await post.public_report(asking, notice.subject_id):
                    nonce = f"{asking.server_id % 10**12}-{notice.id}"
                    sent = await channel.send(**drawn(report_card(report)), nonce=nonce)
                    await reports.note_message(asking, report.entry_id, sent.id)


async def setup(bot: Wergild) -> None:
    await bot.add_cog(Courier(bot))
