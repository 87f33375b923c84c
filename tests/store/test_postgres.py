"""What only a database on a server can suffer."""

import asyncio
from urllib.parse import urlsplit

import pytest

from tests.harness.postgres import ADMIN_URL
from tests.store.vault import ELSEWHERE, stored, writing
from wergild.store.engine import StoreError, open_engine
from wergild.store.servers import SEATS, Seat

pytestmark = pytest.mark.skipif(not ADMIN_URL, reason="WERGILD_TEST_POSTGRES_URL is not set")


@pytest.fixture
def database_kind():
    return "postgresql"


@pytest.mark.parametrize("more_to_write", [True, False])
async def test_a_connection_lost_in_mid_action_is_reported_and_replaced(engine, more_to_write):
    with pytest.raises(StoreError):
        async with writing(engine) as records:
            [(process,)] = await records.connection.fetch("SELECT pg_backend_pid()")
            async with engine.reading() as other:
                await other.fetch("SELECT pg_terminate_backend(?, 30000)", process)
            if more_to_write:
                records.put(SEATS, Seat(1))
    assert await stored(engine, SEATS) == []


async def test_one_servers_writer_does_not_hold_up_anothers(engine):
    async with asyncio.timeout(30), writing(engine), writing(engine, ELSEWHERE) as records:
        records.put(SEATS, Seat(1))
    assert await stored(engine, SEATS, ELSEWHERE) == [Seat(1)]


async def test_a_database_that_is_not_there_is_one_clear_line():
    with pytest.raises(StoreError, match=r"^Cannot use .* does not exist$"):
        await open_engine(urlsplit(ADMIN_URL)._replace(path="/wergild_never_made").geturl())
