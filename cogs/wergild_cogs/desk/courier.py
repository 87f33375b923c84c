"""Delivering the outbox: after each action that adds to it, and by a slow poll."""

import asyncio
import logging
from http import HTTPStatus
from weakref import WeakValueDictionary

import discord
from discord.ext import commands, tasks

from wergild.client import Wergild
from wergild.game import post, unposted
from wergild.game.game import Caller, Unavailable
from wergild_cogs.desk.asking import Interaction
from wergild_cogs.desk.delivery import Delivery
from wergild_cogs.desk.resending import UNDELIVERED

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
        except Unavailable as error:
            log.warning("The outbox could not be polled: %s", error)
        except Exception:
            # An exception would end the loop for good.
            log.exception("The outbox could not be polled")

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """The first poll ran before any server was known."""
        await self.poll()

    @commands.Cog.listener()
    async def on_post(self, server_id: int, occasion: Interaction | None = None) -> None:
        with self.bot.busy():
            await self._drain(server_id, occasion)

    async def _drain(self, server_id: int, occasion: Interaction | None) -> None:
        game = self.bot.game
        asking = Caller(game, server_id, channel_id=0, user_id=0, key="")
        async with self._rounds.setdefault(server_id, asyncio.Lock()):
            game.has_post.discard(server_id)
            try:
                for notice in await post.waiting(asking):
                    await self._attempt(Delivery(self.bot, asking, notice, occasion))
            except (*UNDELIVERED, Unavailable) as error:
                game.has_post.add(server_id)
                log.warning("Server %s's outbox waits for another try: %s", server_id, error)

    async def _attempt(self, delivery: Delivery) -> None:
        try:
            await delivery.make()
        except discord.HTTPException as error:
            busy = error.status == HTTPStatus.TOO_MANY_REQUESTS
            if busy or isinstance(error, discord.DiscordServerError):
                raise
            # It is not tried again: repeated 403s get a host banned.
            log.warning("Channel %s refused a message: %s", delivery.notice.channel_id, error)
            if delivery.notice.kind is post.Errand.POST:
                await unposted.note(delivery.asking, delivery.notice.subject_id)
        await post.settle(delivery.asking, delivery.notice)


async def setup(bot: Wergild) -> None:
    await bot.add_cog(Courier(bot))
