"""The PostgreSQL engine: a pool, with an advisory lock for each server's writer."""

import re
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from functools import lru_cache
from itertools import count
from typing import Any, Self

import asyncpg

from wergild.store.engine import Connection, StoreError, Value
from wergild.store.migrations import is_current

_LOCK = "SELECT pg_advisory_xact_lock($1)"
_LOCK_LIGHTLY = f"{_LOCK}, set_config('synchronous_commit', 'off', true)"
_UNAVAILABLE = (
    OSError,
    asyncpg.PostgresConnectionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.OperatorInterventionError,
)


@lru_cache(maxsize=512)
def _numbered(sql: str) -> str:
    numbers = count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql)


class _Connection:
    def __init__(self, connection: "asyncpg.pool.PoolConnectionProxy[asyncpg.Record]") -> None:
        self._connection = connection

    async def fetch(self, sql: str, *values: Value) -> Sequence[Sequence[Any]]:
        return [tuple(row) for row in await self._connection.fetch(_numbered(sql), *values)]

    async def execute(self, sql: str, rows: Iterable[Sequence[Value]]) -> None:
        await self._connection.executemany(_numbered(sql), list(rows))


class Postgres:
    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]") -> None:
        self._pool = pool

    @classmethod
    async def open(cls, url: str) -> Self:
        try:
            await _prepare(url)
            return cls(await asyncpg.create_pool(url, min_size=1, max_size=10))
        except (OSError, ValueError, asyncpg.PostgresError) as error:
            raise StoreError(f"Cannot use the PostgreSQL database: {error}") from error

    @asynccontextmanager
    async def writing(self, server_id: int, *, durable: bool = True) -> AsyncIterator[Connection]:
        async with self._acquire() as connection, connection.transaction():
            # Without the lock, two writers would both read a balance before either spent it.
            await connection.execute(_LOCK if durable else _LOCK_LIGHTLY, server_id)
            yield _Connection(connection)

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Connection]:
        async with (
            self._acquire() as connection,
            connection.transaction(isolation="repeatable_read", readonly=True),
        ):
            yield _Connection(connection)

    @asynccontextmanager
    async def _acquire(self) -> AsyncIterator["asyncpg.pool.PoolConnectionProxy[asyncpg.Record]"]:
        try:
            async with self._pool.acquire() as connection:
                try:
                    yield connection
                except asyncpg.InterfaceError as error:
                    # asyncpg raises this both for a mistake of ours and for a lost connection.
                    if _is_lost(connection):
                        raise StoreError("PostgreSQL: the connection was lost") from error
                    raise
        except _UNAVAILABLE as error:
            raise StoreError(f"PostgreSQL: {error}") from error

    async def close(self) -> None:
        await self._pool.close()


def _is_lost(connection: "asyncpg.pool.PoolConnectionProxy[asyncpg.Record]") -> bool:
    try:
        return connection.is_closed()
    except asyncpg.InterfaceError:
        # The pool has already taken it back.
        return True


async def _prepare(url: str) -> None:
    connection = await asyncpg.connect(url)
    try:
        # Held until the connection closes, so that one process migrates and the others wait.
        await connection.execute("SELECT pg_advisory_lock(-1)")
        stamped = await connection.fetchval("SELECT to_regclass('alembic_version')")
        versions = await connection.fetch("SELECT * FROM alembic_version") if stamped else []
        if not is_current([row[0] for row in versions]):
            from wergild.store.migrations.run import migrate_postgres

            await migrate_postgres(url)
    finally:
        await connection.close()
