"""The SQLite engine: one writer at a time, and readers that never wait for it.

Whatever can wait on a lock or a disk flush, which is beginning and ending a write, runs on
aiosqlite's thread. The statements in between go by index and take microseconds, which is less than
the hop to a thread, so they run in place.
"""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from typing import Any, Self

import aiosqlite

from wergild.store.engine import Connection, StoreError, Value
from wergild.store.migrations import is_current

_SLICE_SECONDS = 0.01


class _Statements:
    """One transaction's statements. A long run of them lets other tasks in between."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._since = time.perf_counter()

    async def fetch(self, sql: str, *values: Value) -> Sequence[Sequence[Any]]:
        await self._share()
        return self._connection.execute(sql, values).fetchall()

    async def execute(self, sql: str, rows: Iterable[Sequence[Value]]) -> None:
        await self._share()
        self._connection.executemany(sql, rows)

    async def _share(self) -> None:
        if time.perf_counter() - self._since > _SLICE_SECONDS:
            await asyncio.sleep(0)
            self._since = time.perf_counter()


class Sqlite:
    def __init__(self, path: str) -> None:
        self._path = path
        self._writer = self._connect()
        self._thread = aiosqlite.Connection(lambda: self._writer, iter_chunk_size=1)
        self._turn = asyncio.Lock()
        self._idle_readers: list[sqlite3.Connection] = []
        self._closed = False

    @classmethod
    async def open(cls, path: str) -> Self:
        try:
            await asyncio.to_thread(_prepare, path)
            engine = cls(path)
        except sqlite3.Error as error:
            raise StoreError(f"Cannot use the database {path}: {error}.") from error
        await engine._thread
        return engine

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self._path, isolation_level=None, check_same_thread=False)

    @asynccontextmanager
    async def writing(self, server_id: int, *, durable: bool = True) -> AsyncIterator[Connection]:
        begin = f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}; BEGIN IMMEDIATE"
        async with self._turn:
            with self._available():
                # BEGIN is inside the try: a task cancelled while it waits has still begun.
                try:
                    await self._thread.executescript(begin)
                    yield _Statements(self._writer)
                    await self._thread.commit()
                except BaseException:
                    await self._thread.rollback()
                    raise

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Connection]:
        with self._available():
            reader = self._idle_readers.pop() if self._idle_readers else self._connect()
            try:
                reader.execute("BEGIN")
                yield _Statements(reader)
            finally:
                reader.rollback()
                if self._closed:
                    reader.close()
                else:
                    self._idle_readers.append(reader)

    @contextmanager
    def _available(self) -> Iterator[None]:
        if self._closed:
            raise StoreError("SQLite: the database has been closed")
        try:
            yield
        except sqlite3.OperationalError as error:
            raise StoreError(f"SQLite: {error}") from error

    async def close(self) -> None:
        async with self._turn:
            self._closed = True
            while self._idle_readers:
                self._idle_readers.pop().close()
            await self._thread.close()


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
