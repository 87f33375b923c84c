"""`wergild run` with Discord's side stubbed out. The argument says how the login goes."""

import asyncio
import logging
import sys

import aiohttp
import discord

from wergild.cli import app

OUTCOME = sys.argv[1]


async def login(bot, token):
    if OUTCOME == "rejected":
        raise discord.LoginFailure("Improper token has been passed.")
    if OUTCOME == "unreachable":
        raise aiohttp.ClientConnectionError("no route\nto host")
    bot._connection.application_id = 42
    await bot.setup_hook()
    logging.getLogger("careless.library").warning("Authorization: Bot %s", token)


async def connect(bot, reconnect):
    print("connected", flush=True)
    await asyncio.Event().wait()


async def request(http, route, **_):
    return []


discord.Client.login = login
discord.AutoShardedClient.connect = connect
discord.http.HTTPClient.request = request
app(["run"])
