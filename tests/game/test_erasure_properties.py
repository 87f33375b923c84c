"""Erasing a player, against random play. WERGILD_TEST_SEEDS sets how many games are played."""

import os

import pytest

from tests.game.invariants import check_coherent
from tests.game.moves import OPENING, house, play
from tests.game.simulation import PLAYERS, simulation
from wergild.game.events import decode
from wergild.game.retention import privacy
from wergild.game.retention.scrubbing import ERASED_NAME
from wergild.game.secrecy import Report, mentioned
from wergild.store.characters import CHARACTERS
from wergild.store.journal import JOURNAL
from wergild.store.offers import OFFERS
from wergild.store.schedules import SCHEDULES
from wergild.store.servers import SEATS
from wergild_cogs.cards.report import report_card


@pytest.mark.parametrize("seed", range(int(os.environ.get("WERGILD_TEST_SEEDS", "2"))))
async def test_nothing_of_them_is_left_or_comes_back_and_play_goes_on(database_url, seed):
    async with simulation(database_url, seed) as sim:
        for chosen in (*OPENING, *[None, None, None, None, house.take_back] * 25):
            await play(sim, chosen)
        leaver = PLAYERS[seed % 2]
        offer_id, held = await privacy.preview(sim.caller(leaver), leaver)
        await privacy.erase(sim.caller(leaver), offer_id)
        for _ in range(15):
            await play(sim, house.take_back)

        await check_coherent(sim)
        for table in (CHARACTERS, JOURNAL, OFFERS, SCHEDULES, SEATS):
            assert str(leaver) not in repr(await sim.find(table))
        gone = {who.id for who in held.characters}
        for entry in await sim.find(JOURNAL):
            events = decode(entry.events)
            assert {who.name for who in mentioned(events) if who.id in gone} <= {ERASED_NAME}
            report_card(Report(entry.id, events, held.book))

        for _ in range(60):
            if report := await play(sim):
                report_card(report)
        await check_coherent(sim)
