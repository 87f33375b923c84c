"""A loopback relay to the tests' PostgreSQL, which a test can cut or silence."""

import asyncio
import socket
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Relay:
    """`url` leads to the database through it. While `silent`, it swallows what it is sent."""

    def __init__(self, database_url):
        self._target, self._port = urlsplit(database_url), free_port()
        login, at, _ = self._target.netloc.rpartition("@")
        self.url = self._target._replace(netloc=f"{login}{at}127.0.0.1:{self._port}").geturl()
        self.silent = False
        self._ends = []

    async def open(self):
        self._server = await asyncio.start_server(self._join, "127.0.0.1", self._port)

    def cut(self):
        self._server.close()
        while self._ends:
            self._ends.pop().close()

    async def _join(self, near_reader, near):
        far_reader, far = await asyncio.open_connection(
            self._target.hostname, self._target.port or 5432
        )
        self._ends += [near, far]
        await asyncio.gather(self._carry(near_reader, far), self._carry(far_reader, near))

    async def _carry(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                if not self.silent:
                    writer.write(data)
        writer.close()


@asynccontextmanager
async def relayed(database_url):
    relay = Relay(database_url)
    await relay.open()
    try:
        yield relay
    finally:
        relay.cut()
