"""The guard against outside connections. Only its audit events are raised: nothing is dialled."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    "attempt",
    [
        ("socket.connect", None, ("192.0.2.1", 443)),
        ("socket.connect", None, ("2001:db8::1", 443, 0, 0)),
        ("socket.sendto", None, ("192.0.2.1", 53)),
        ("socket.getaddrinfo", "discord.invalid", 443, 0, 0, 0),
    ],
)
def test_an_outside_address_is_refused(attempt):
    with pytest.raises(RuntimeError, match="only loopback"):
        sys.audit(*attempt)


def test_a_process_that_a_test_starts_is_guarded_too():
    script = """
import sys
for host in "127.0.0.1", "::1", "localhost", "192.0.2.1":
    sys.audit("socket.connect", None, (host, 443))
    print(host)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.split() == ["127.0.0.1", "::1", "localhost"]
    assert "only loopback, not 192.0.2.1" in done.stderr
