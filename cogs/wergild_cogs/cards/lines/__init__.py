"""The words for every event, a module to a family."""

from collections.abc import Sequence
from typing import assert_never

from wergild.game.events import Event, decode
from wergild.game.events.adventures import AdventureEvent
from wergild.game.events.attacks import AttackEvent
from wergild.game.events.bodies import BodyEvent
from wergild.game.events.campaigns import CampaignEvent
from wergild.game.events.characters import CharacterEvent
from wergild.game.events.creation import CharacterRolled
from wergild.game.events.erasure import ErasureEvent
from wergild.game.events.fights import FightEvent
from wergild.game.events.gear import GearEvent
from wergild.game.events.homebrew import HomebrewChanged
from wergild.game.events.loot import LootEvent
from wergild.game.events.lore import LoreEvent
from wergild.game.events.money import MoneyEvent
from wergild.game.events.orders import OrderEvent
from wergild.game.events.schedules import ScheduleEvent
from wergild.game.events.setup import SetupChanged
from wergild.game.events.succession import SuccessionEvent
from wergild.game.events.table import TableEvent
from wergild.game.events.trade import TradeEvent
from wergild.game.events.undo import Undone
from wergild.rules.book import Rulebook
from wergild.rules.events.combat import CombatEvent
from wergild.rules.events.harm import HarmEvent
from wergild_cogs.cards.card import Tone
from wergild_cogs.cards.lines import (
    adventures,
    attacks,
    bodies,
    campaigns,
    characters,
    combat,
    creation,
    erasure,
    fights,
    gear,
    harm,
    homebrew,
    loot,
    lore,
    money,
    orders,
    schedules,
    setup,
    succession,
    table,
    trade,
)
from wergild_cogs.cards.lines.line import Line


def line_for(event: Event, book: Rulebook) -> Line:
    if isinstance(event, CombatEvent):
        return combat.line(event)
    if isinstance(event, HarmEvent):
        return harm.line(event, book)
    if isinstance(event, AttackEvent):
        return attacks.line(event)
    if isinstance(event, TableEvent):
        return table.line(event)
    if isinstance(event, BodyEvent):
        return bodies.line(event, book)
    if isinstance(event, LoreEvent):
        return lore.line(event, book)
    if isinstance(event, AdventureEvent):
        return adventures.line(event, book)
    if isinstance(event, LootEvent):
        return loot.line(event, book)
    if isinstance(event, MoneyEvent):
        return money.line(event, book)
    if isinstance(event, OrderEvent):
        return orders.line(event, book)
    if isinstance(event, ScheduleEvent):
        return schedules.line(event, book)
    if isinstance(event, HomebrewChanged):
        return homebrew.line(event)
    if isinstance(event, SetupChanged):
        return setup.line(event)
    if isinstance(event, GearEvent):
        return gear.line(event, book)
    if isinstance(event, CharacterEvent):
        return characters.line(event, book)
    if isinstance(event, CharacterRolled):
        return creation.line(event)
    if isinstance(event, FightEvent):
        return fights.line(event)
    if isinstance(event, TradeEvent):
        return trade.line(event, book)
    if isinstance(event, SuccessionEvent):
        return succession.line(event, book)
    if isinstance(event, ErasureEvent):
        return erasure.line(event, book)
    if isinstance(event, CampaignEvent):
        return campaigns.line(event)
    if isinstance(event, Undone):
        text = " ".join(["↩️ Undone:", *_struck_out(event, book)])
        return Line(text, f"entry {event.entry_id}", Tone.QUIET)
    assert_never(event)


def lines_for(events: Sequence[Event], book: Rulebook) -> list[Line]:
    """An action's lines. An undo has one heading, however many entries it takes back."""
    undone = [event for event in events if isinstance(event, Undone)]
    rest = [line_for(event, book) for event in events if not isinstance(event, Undone)]
    if not undone:
        return rest
    heading = "↩️ Undone" + f": {len(undone)} actions" * (len(undone) > 1)
    entries = (" ".join([f"`{each.entry_id}`", *_struck_out(each, book)]) for each in undone)
    return [Line(heading, tone=Tone.QUIET), *map(Line, entries), *rest]


def _struck_out(undone: Undone, book: Rulebook) -> list[str]:
    return [f"~~{gist(each, book)}~~" for each in decode(undone.quoted)]


def gist(event: Event, book: Rulebook) -> str:
    """An event in one line, for a list."""
    told = line_for(event, book)
    return (told.text or told.detail or "").partition("\n")[0]
