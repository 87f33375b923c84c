"""/undo."""

import re

from discord import app_commands
from discord.ext import commands

from wergild.client import Wergild
from wergild.game.game import Caller
from wergild.game.history import undo
from wergild.rules.names import suggest
from wergild.rules.refusal import Refusal
from wergild_cogs.cards.card import Card
from wergild_cogs.cards.lines import gist
from wergild_cogs.cards.report import report_card
from wergild_cogs.cards.undo import preview_card
from wergild_cogs.cards.words import unmarked
from wergild_cogs.desk.answering import answers
from wergild_cogs.desk.asking import Interaction, caller
from wergild_cogs.desk.options import Completed
from wergild_cogs.desk.router import on

_NUMBER = re.compile(r"\s*(?:entry)?\s*#?\s*([0-9]{1,15})\s*(?::.*)?", re.IGNORECASE)


async def _recent(asking: Caller, typed: str, _: app_commands.Namespace) -> list[str]:
    headlines, book = await undo.recent(asking)
    labels = (f"{each.entry_id}: {unmarked(gist(each.event, book))}" for each in headlines)
    return suggest(typed, labels, str)


_entries = Completed(_recent)
Entry = app_commands.Transform[str, _entries]


def _number(typed: str) -> int:
    if found := _NUMBER.fullmatch(typed):
        return int(found[1])
    raise Refusal("Give the entry's number, such as 42. /log numbers every action.")


class Undo(commands.Cog):
    @app_commands.command()
    @answers
    async def undo(self, interaction: Interaction, entry: Entry | None = None) -> Card:
        """GM: take back an action, after a preview.

        Args:
            entry: Its number in /log; this channel's latest change if left out
        """
        entry_id = _number(entry) if entry else None
        return preview_card(await undo.preview(caller(interaction), entry_id))

    @on("undo.latest")
    async def latest(self, interaction: Interaction) -> Card:
        return preview_card(await undo.preview(caller(interaction), None))

    @on("undo")
    async def take_back(self, interaction: Interaction, offer_id: int) -> Card:
        return report_card(await undo.take_back(caller(interaction), offer_id), replaces=True)


async def setup(bot: Wergild) -> None:
    await bot.add_cog(Undo())
