"""`wergild run` as a real process, with Discord's side stubbed out."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

TOKEN = "not.a.real-token"


@pytest.fixture
def launch(tmp_path):
    started = []

    def launch(login, **settings):
        ours = ("WERGILD_", "DISCORD_")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        process = subprocess.Popen(
            [sys.executable, Path(__file__).with_name("offline.py"), login],
            cwd=tmp_path,
            env=inherited | {"DISCORD_TOKEN": TOKEN} | settings,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        started.append(process)
        return process

    yield launch
    for process in started:
        process.kill()
        process.wait()


@pytest.mark.parametrize(
    ("login", "settings", "complaint"),
    [
        ("accepted", {"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ("rejected", {}, "Discord rejected DISCORD_TOKEN"),
        ("unreachable", {}, "Cannot reach Discord"),
        # The database is at fault before a login is spent on finding out about the token.
        ("rejected", {"WERGILD_DATABASE_URL": "sqlite:///taken/game.db"}, "taken"),
    ],
)
def test_a_bot_that_cannot_start_says_why_in_one_line(launch, tmp_path, login, settings, complaint):
    (tmp_path / "taken").write_text("a file, where the database's folder should be")
    process = launch(login, **settings)
    out, err = process.communicate(timeout=120)
    [line] = (out + err).splitlines()
    assert complaint in line
    assert TOKEN not in line
    assert process.returncode == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals")
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_it_makes_its_database_logs_an_invite_and_stops_cleanly(launch, tmp_path, stop):
    process = launch("accepted", WERGILD_LOG_LEVEL="DEBUG")
    assert process.stdout.readline() == "connected\n", process.stderr.read()
    process.send_signal(stop)
    _, log = process.communicate(timeout=120)
    assert process.returncode == 0
    # View Channel, Send Messages, Attach Files and Send Messages in Threads.
    permissions = 1 << 10 | 1 << 11 | 1 << 15 | 1 << 38
    assert f"client_id=42&scope=bot+applications.commands&permissions={permissions}\n" in log
    assert "Authorization: Bot [token]" in log
    assert TOKEN not in log
    assert [
        line for line in log.splitlines() if " INFO " not in line and "[token]" not in line
    ] == []
    assert log.endswith("Stopped\n")
    # SQLite removes its write-ahead log only when the last connection closes properly.
    assert [path.name for path in tmp_path.iterdir()] == ["wergild.db"]
