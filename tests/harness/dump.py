"""Everything in a database, read without the store's own idea of its tables."""

from collections import Counter

_TABLES = {
    "Sqlite": "SELECT name FROM sqlite_master WHERE type = 'table' AND name <> 'sqlite_stat1'",
    "Postgres": "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()",
}


async def dump(table, server_id=None):
    """The rows of each table: all of them, or one server's."""
    engine, found = table.bot.game.engine, {}
    async with engine.reading() as connection:
        for (name,) in await connection.fetch(_TABLES[type(engine).__name__]):
            if server_id is None:
                found[name] = await connection.fetch(f"SELECT * FROM {name}")
            elif name not in ("alembic_version", "notes"):
                sql = f"SELECT * FROM {name} WHERE server_id = ?"
                found[name] = await connection.fetch(sql, server_id)
    return {name: sorted(rows, key=repr) for name, rows in found.items()}


async def holding(table, *words):
    """The rows, in any table, that hold any of these words."""
    rows = (f"{name} {row}" for name, rows in (await dump(table)).items() for row in rows)
    return [row for row in rows if any(str(word).lower() in row.lower() for word in words)]


async def balances(table):
    """Each wallet that holds anything, once it has been checked against the transfers."""
    rows, moved = await dump(table, table.server.id), Counter()
    for _, _, _, payer_id, payee_id, amount_sb, _ in rows["transfers"]:
        moved[payer_id] -= amount_sb
        moved[payee_id] += amount_sb
    held = {account: sb for _, account, sb in rows["wallets"] if sb}
    assert held == {account: sb for account, sb in moved.items() if sb and account != -1}
    return held
