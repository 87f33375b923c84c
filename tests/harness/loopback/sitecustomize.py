"""Importing this makes a Python process refuse every connection that is not loopback.

Python imports a module of this name as it starts, so with this folder on PYTHONPATH the guard
reaches each process that a test starts. pytest-socket reaches only pytest's own.
"""

import sys
from ipaddress import ip_address

_SENDING = {"socket.connect", "socket.sendto", "socket.sendmsg"}
_LOOKING_UP = {"socket.getaddrinfo", "socket.gethostbyname"}


class NotLoopback(RuntimeError):
    """No OSError, which the bot would take for a bad network and try again."""


def _check(host, sending):
    if not host or host == "localhost":
        return
    try:
        # Looking up a numeric address asks nothing of the network.
        allowed = ip_address(host).is_loopback or not sending
    except ValueError:
        allowed = False
    if not allowed:
        raise NotLoopback(f"tests may reach only loopback, not {host}")


def _guard(event, arguments):
    if event in _SENDING:
        # A Unix socket's address is a path.
        if isinstance(address := arguments[1], tuple):
            _check(address[0], sending=True)
    elif event in _LOOKING_UP:
        _check(arguments[0], sending=False)


sys.addaudithook(_guard)
