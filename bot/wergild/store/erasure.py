"""Deleting a server's whole game."""

from wergild.store.records import Records
from wergild.store.servers import SERVERS, Server

_TABLES = (
    "adventurers",
    "boards",
    "characters",
    "faces",
    "fighters",
    "fights",
    "items",
    "journal",
    "loot_tables",
    "mentions",
    "offers",
    "outbox",
    "overlays",
    "schedules",
    "seats",
    "stock",
    "transfers",
    "wallets",
)


async def erase_server(records: Records) -> Server:
    """Leaves only the counters, so that no old button can come to mean something new.

    The row in `presence` is about the bot and not the game, so it stays too.
    Whatever `records` had read or been given is dropped. An `Act` must take up the server returned.
    """
    server_id, execute = records.server_id, records.connection.execute
    old = await records.get(SERVERS, server_id) or Server(server_id)
    blank = Server(server_id, last_entry=old.last_entry, last_id=old.last_id)
    for table in _TABLES:
        await execute(f"DELETE FROM {table} WHERE server_id = ?", [(server_id,)])
    await execute(SERVERS.upsert, [(server_id, *SERVERS.row(blank))])
    records.forget()
    return await records.get(SERVERS, server_id) or blank
