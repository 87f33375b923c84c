"""Collecting what waits in the outbox."""

from wergild.game.act import Act
from wergild.game.actions import draft, query
from wergild.game.events import decode
from wergild.game.game import Game
from wergild.game.secrecy import Report, report
from wergild.store.journal import JOURNAL
from wergild.store.outbox import OUTBOX, servers_with_notices
from wergild.store.outbox import Errand as Errand
from wergild.store.outbox import Notice as Notice


async def servers_waiting(game: Game) -> list[int]:
    async with game.engine.reading() as connection:
        return await servers_with_notices(connection)


@query
async def waiting(act: Act) -> list[Notice]:
    return await act.records.find(OUTBOX)


@query
async def public_report(act: Act, entry_id: int) -> Report | None:
    entry = await act.records.get(JOURNAL, entry_id)
    found = entry and await report(act, entry, decode(entry.events))
    return found if found and not found.private else None


@draft
async def settle(act: Act, notice: Notice) -> None:
    """The notice has been delivered, or never can be."""
    if await act.records.get(OUTBOX, notice.id):
        act.records.delete(OUTBOX, notice)
