"""A scratch database on the PostgreSQL server that WERGILD_TEST_POSTGRES_URL names."""

import os
from contextlib import asynccontextmanager
from urllib.parse import urlsplit
from uuid import uuid4

import asyncpg

ADMIN_URL = os.environ.get("WERGILD_TEST_POSTGRES_URL")


@asynccontextmanager
async def scratch_database():
    name = f"wergild_test_{uuid4().hex}"
    admin = await asyncpg.connect(ADMIN_URL)
    try:
        await admin.execute(f"CREATE DATABASE {name}")
        yield urlsplit(ADMIN_URL)._replace(path=f"/{name}").geturl()
    finally:
        await admin.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
        await admin.close()
