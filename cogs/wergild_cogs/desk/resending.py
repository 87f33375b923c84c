"""Sending a request again when the connection broke, and nobody knows whether it arrived."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import aiohttp
import discord

T = TypeVar("T")

CUT_OFF = (aiohttp.ClientError, OSError)
"""discord.py tries again after a 429 or a 5xx, but lets these through."""
UNDELIVERED = (discord.HTTPException, *CUT_OFF)

_ALREADY_ACKNOWLEDGED = 40060


async def resent(request: Callable[[], Awaitable[T]]) -> T:
    """Only for a request that does no harm if it arrives twice."""
    try:
        return await request()
    except CUT_OFF:
        return await request()


async def acknowledged(respond: Callable[[], Awaitable[T]]) -> T | None:
    """An interaction's first response. None means that Discord had taken an earlier try."""
    try:
        return await resent(respond)
    except discord.HTTPException as error:
        if error.code != _ALREADY_ACKNOWLEDGED:
            raise
        return None
