"""Red-DiscordBot's payments a second, on its default JSON storage: servers, accounts, payments."""

import asyncio
import random
import sys
import time
from datetime import UTC, datetime
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from redbot.core import bank, data_manager


async def rate(folder: str, servers: int, accounts: int, payments: int) -> float:
    storage = {"DATA_PATH": folder, "STORAGE_TYPE": "JSON", "STORAGE_DETAILS": {}}
    data_manager.basic_config = data_manager.basic_config_default | storage
    await bank._init()
    guilds = [SimpleNamespace(id=number + 1) for number in range(servers)]
    now = int(datetime.now(UTC).timestamp())
    # Opening the accounts one by one would rewrite the whole file each time.
    opened = {
        str(n): {"name": f"P{n}", "balance": 60_000, "created_at": now} for n in range(accounts)
    }
    for guild in guilds:
        await bank._config._get_base_group(bank._config.MEMBER, str(guild.id)).set(opened)
    choose = random.Random(1)
    began = time.perf_counter()
    for _ in range(payments):
        guild = choose.choice(guilds)
        payer, payee = (
            SimpleNamespace(id=n, guild=guild, display_name=f"P{n}")
            for n in choose.sample(range(accounts), 2)
        )
        await bank.transfer_credits(payer, payee, 2)
    seconds = time.perf_counter() - began
    assert await bank.get_balance(payer) > 50_000, "the accounts were not there"
    return payments / seconds


with TemporaryDirectory() as scratch:
    print(asyncio.run(rate(scratch, *map(int, sys.argv[1:]))))
