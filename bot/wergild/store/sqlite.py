"""The SQLite engine: one connection, which transactions take in turn."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from typing import Any, Self

import aiosqlite

from wergild.store.engine import Connection, StoreError, Value
from wergild.store.migrations import is_current


class Sqlite:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._turn = asyncio.Lock()

    @classmethod
    async def open(cls, path: str) -> Self:
        try:
            await asyncio.to_thread(_prepare, path)
            connection = await aiosqlite.connect(path, isolation_level=None)
        except sqlite3.Error as error:
            raise StoreError(f"Cannot use the database {path}: {error}.") from error
        await connection.execute_fetchall("PRAGMA synchronous = FULL")
        return cls(connection)

    async def fetch(self, sql: str, *values: Value) -> Sequence[Sequence[Any]]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def execute(self, sql: str, rows: Iterable[Sequence[Value]]) -> None:
        await self._connection.executemany(sql, list(rows))

    @asynccontextmanager
    async def writing(self, server_id: int) -> AsyncIterator[Connection]:
        async with self.reading():
            # BEGIN is inside the try: a task cancelled while it waits has still begun.
            try:
                await self.fetch("BEGIN IMMEDIATE")
                yield self
                await self._connection.commit()
            except BaseException:
                await self._connection.rollback()
                raise

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Connection]:
        async with self._turn:
            try:
                yield self
            except sqlite3.OperationalError as error:
                raise StoreError(f"SQLite: {error}") from error

    async def close(self) -> None:
        async with self._turn:
            await self._connection.close()


def _prepare(path: str) -> None:
    if path in ("", ":memory:"):
        raise StoreError("The database URL must name a file, as in sqlite:///wergild.db")
    connection = sqlite3.connect(path, isolation_level=None)
    try:
        stamped = connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'")
        versions = connection.execute("SELECT * FROM alembic_version") if stamped.fetchone() else ()
        current = is_current([version for (version,) in versions])
        connection.execute("PRAGMA journal_mode = WAL")
        # A write that changes nothing, so that a read-only file is found now and not in mid-game.
        connection.execute("PRAGMA user_version = 0")
    finally:
        connection.close()
    if not current:
        from wergild.store.migrations.run import migrate_sqlite

        migrate_sqlite(path)
