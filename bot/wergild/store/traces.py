"""Finding what a server holds of one user, and rewriting the journal without it."""

from collections.abc import AsyncIterator, Callable, Iterable

from wergild.store.journal import JOURNAL, Entry
from wergild.store.records import Records

_PAGE = 200
_BY_OR_ABOUT = "AND (user_id = ? OR events LIKE ? OR changes LIKE ?)"


async def count_entries(records: Records, user_id: int) -> int:
    """Those that the user made, or that hold their id."""
    sql = f"SELECT COUNT(*) FROM journal WHERE server_id = ? {_BY_OR_ABOUT}"
    like = f"%{user_id}%"
    [(count,)] = await records.connection.fetch(sql, records.server_id, user_id, like, like)
    return int(count)


async def entries(records: Records, wanted: Callable[[str], object]) -> AsyncIterator[Entry]:
    """Each entry whose stored text is `wanted`. Only a page of them is in memory at a time."""
    sql, last_id = f"{JOURNAL.select} AND id > ? ORDER BY id LIMIT {_PAGE}", 0
    while rows := await records.connection.fetch(sql, records.server_id, last_id):
        last_id = rows[-1][0]
        for row in rows:
            if wanted(" ".join(map(str, row))):
                yield JOURNAL.read(row)


async def rewrite(records: Records, entry: Entry) -> None:
    await records.connection.execute(JOURNAL.upsert, [(records.server_id, *JOURNAL.row(entry))])


async def entries_paying(records: Records, account_ids: Iterable[int]) -> set[int]:
    """The entries that moved money into or out of these accounts."""
    sql = "SELECT entry_id FROM transfers WHERE server_id = ? AND ? IN (payer_id, payee_id)"
    fetch = records.connection.fetch
    return {row[0] for each in account_ids for row in await fetch(sql, records.server_id, each)}
