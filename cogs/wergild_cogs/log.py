"""/log. On its buttons, a character id of 0 is the whole server and an entry id of 0 is now."""

import asyncio

from discord import app_commands
from discord.ext import commands

from wergild.client import Wergild
from wergild.game.history import log, undo
from wergild_cogs.cards.card import Card
from wergild_cogs.cards.log import log_card, spread_card
from wergild_cogs.cards.log_file import LogFile, file_card
from wergild_cogs.cards.undo import preview_card
from wergild_cogs.desk.answering import answers
from wergild_cogs.desk.asking import Interaction, caller, chosen
from wergild_cogs.desk.options import AnyCharacter
from wergild_cogs.desk.router import on

_EXPORT_BATCH = 200
"""Entries to a transaction: few enough that play goes on during an export."""


class Log(commands.Cog):
    @app_commands.command(name="log")
    @answers
    async def show(self, interaction: Interaction, character: AnyCharacter | None = None) -> Card:
        """Read what has happened, with every die and coin.

        Args:
            character: Whose log; the whole server's if left out
        """
        return log_card(await log.before(caller(interaction), character))

    @on("log.older")
    async def older(self, interaction: Interaction, character_id: int, entry_id: int) -> Card:
        page = await log.before(caller(interaction), character_id, entry_id)
        return log_card(page, replaces=True)

    @on("log.newer")
    async def newer(self, interaction: Interaction, character_id: int, entry_id: int) -> Card:
        return log_card(await log.after(caller(interaction), character_id, entry_id), replaces=True)

    @on("log.undo")
    async def preview_undo(self, interaction: Interaction) -> Card:
        return preview_card(await undo.preview(caller(interaction), int(chosen(interaction)[0])))

    @on("log.export")
    async def export(self, interaction: Interaction, character_id: int, entry_id: int) -> Card:
        asking, file = caller(interaction), LogFile()
        while True:
            page = await log.before(asking, character_id, file.oldest_id or entry_id, _EXPORT_BATCH)
            await asyncio.to_thread(file.add, page)
            if file.cut or not page.older:
                return file_card(file, character_id)

    @on("log.spread")
    async def spread(self, interaction: Interaction) -> Card:
        return spread_card(await log.spread(caller(interaction)))


async def setup(bot: Wergild) -> None:
    await bot.add_cog(Log())
