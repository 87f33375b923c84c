"""Waiting for something that another process brings about."""

import asyncio


async def until(condition, seconds=180):
    """What `condition` returns, once that is true."""
    async with asyncio.timeout(seconds):
        while True:
            if found := condition():
                return found
            await asyncio.sleep(0.01)
