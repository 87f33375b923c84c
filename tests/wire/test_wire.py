"""The real process, through discord.py's own login, gateway and retry code."""

import signal

from tests.play.duel import GUARD, TARN
from tests.wire.process import running_bot
from tests.wire.standin import open_standin

ANN, BOB = 2, 3


async def test_it_logs_in_syncs_plays_and_stops(tmp_path):
    async with open_standin() as discord, running_bot(discord, tmp_path) as bot:
        [server] = discord.servers
        assert "attack" in [command["name"] for command in discord.rest.commands]
        await discord.character(server, ANN, TARN)
        await discord.character(server, BOB, GUARD)
        paid = await discord.run(server, ANN, "/wallet pay", to="Guard", amount="100")
        assert "Tarn now has 200 LB" in paid and not paid.private
        bot.process.send_signal(signal.SIGTERM)
        assert await bot.exit_code() == 0, bot.log
