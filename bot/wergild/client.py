"""The Discord client: it opens the database, loads the cogs and keeps its commands in step."""

import asyncio
import hashlib
import json
import logging
from importlib import import_module

import discord
from discord import app_commands
from discord.ext import commands
from yarl import URL

from wergild.game.game import Game
from wergild.rules.dice import Dice, SystemDice
from wergild.store import notes
from wergild.store.engine import Engine, open_engine

log = logging.getLogger(__name__)

# Answers to interactions need no permission. These are for cards that nobody has just asked for.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


class Wergild(commands.AutoShardedBot):
    game: Game
    gateway_url: URL | None = None

    def __init__(self, database_url: str, dice: Dice, shard_count: int | None) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True),
            member_cache_flags=discord.MemberCacheFlags.none(),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            shard_count=shard_count,
        )
        self._database_url = database_url
        self._dice = dice
        self._engine: Engine | None = None

    async def setup_hook(self) -> None:
        self._engine = await open_engine(self._database_url)
        self.game = Game(self._engine, self._dice, now=lambda: discord.utils.utcnow())
        # `load_extension` would run each module afresh, leaving two copies of its classes.
        for name in import_module("wergild_cogs").EXTENSIONS:
            await import_module(name).setup(self)
        await self._sync_commands(self._engine)
        log.info("Invite the bot to a server: %s", self.invite_link)

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        """The host's own gateway address comes before the one that Discord's API gives."""
        await super().launch_shard(self.gateway_url or gateway, shard_id, initial=initial)

    async def on_ready(self) -> None:
        log.info("Ready as %s. Servers: %d", self.user, len(self.guilds))

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def close(self) -> None:
        try:
            # discord.py's sharded client cannot be closed before it has been given its loop.
            if isinstance(self.loop, asyncio.AbstractEventLoop):
                await super().close()
        finally:
            engine, self._engine = self._engine, None
            if engine is not None:
                await engine.close()

    @property
    def invite_link(self) -> str:
        assert self.application_id is not None, "known once logged in"
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)

    async def _sync_commands(self, engine: Engine) -> None:
        """Upload the commands only if Discord's copy is out of date, as uploads are rationed."""
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps(ours, sort_keys=True).encode()).hexdigest()
        note = f"commands:{self.application_id}"
        if await notes.recall(engine, note) == digest:
            # Another program may have used this token since, and replaced them.
            theirs = {command.name for command in await self.tree.fetch_commands()}
            if theirs == {command["name"] for command in ours}:
                return
        await self.tree.sync()
        await notes.remember(engine, note, digest)
        log.info("Sent %d commands to Discord", len(ours))


def create_bot(
    database_url: str, dice: Dice | None = None, *, shard_count: int | None = 1
) -> Wergild:
    """The bot, not yet connected. With `shard_count=None`, Discord chooses how many shards."""
    # The bot never joins a voice channel, so the missing voice libraries are no news.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    return Wergild(database_url, SystemDice() if dice is None else dice, shard_count)
