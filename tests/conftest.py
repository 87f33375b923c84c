"""The `table` fixture, and the database under it."""

import asyncio
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.harness import postgres

# The harness is imported only by tests that sit at a table: the rules' tests need no bot.
pytest.register_assert_rewrite("tests.harness.faults", "tests.harness.table")


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases"):
        kinds = ["sqlite", "postgresql"] if postgres.ADMIN_URL else ["sqlite"]
        metafunc.parametrize("database_kind", kinds)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Have the referee look over a test that passed. One that failed has its own reason."""
    table = getattr(item, "funcargs", {}).get("table")
    if not hasattr(table, "referee"):
        return (yield)
    # So that a test which calls `table.bot.game` directly reads the simulated clock too.
    with table.stage.time_context():
        result = yield
    table.referee.check_everything()
    return result


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    """An empty database to copy, which is quicker than migrating one for each test."""
    from wergild.store.engine import open_engine

    async def migrate():
        await (await open_engine(f"sqlite:///{path}")).close()

    path = tmp_path_factory.mktemp("migrated") / "wergild.db"
    # On a thread of its own, since `asyncio.run` would unset this thread's event loop.
    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, migrate()).result()
    return path


@pytest.fixture
def database_kind():
    return "sqlite"


@pytest.fixture
async def database_url(database_kind, migrated_file, tmp_path):
    if database_kind == "postgresql":
        async with postgres.scratch_database() as url:
            yield url
    else:
        yield f"sqlite:///{shutil.copy(migrated_file, tmp_path)}"


@pytest.fixture
async def table(database_url):
    from tests.harness.table import open_table

    async with open_table(database_url) as table:
        yield table
