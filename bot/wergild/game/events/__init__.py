"""Every event that the journal can hold, and how it is stored there."""

import json
from collections.abc import Iterable
from functools import cache
from typing import get_args

from pydantic import TypeAdapter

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
from wergild.rules.step import RuleEvent

Event = (
    RuleEvent  # One family to a line.
    | AdventureEvent
    | AttackEvent
    | BodyEvent
    | CampaignEvent
    | CharacterEvent
    | CharacterRolled
    | ErasureEvent
    | FightEvent
    | GearEvent
    | HomebrewChanged
    | LoreEvent
    | LootEvent
    | MoneyEvent
    | OrderEvent
    | ScheduleEvent
    | SetupChanged
    | SuccessionEvent
    | TableEvent
    | TradeEvent
    | Undone
)

_KINDS = {kind.__name__: kind for kind in get_args(Event)}
assert len(_KINDS) == len(get_args(Event)), "two events share a name"


@cache
def _adapter(kind: str) -> TypeAdapter[Event]:
    return TypeAdapter(_KINDS[kind])


def encode(events: Iterable[Event]) -> str:
    named = ((type(event).__name__, event) for event in events)
    pairs = (f'["{kind}",{_adapter(kind).dump_json(event).decode()}]' for kind, event in named)
    return f"[{','.join(pairs)}]"


def decode(stored: str) -> tuple[Event, ...]:
    return tuple(_adapter(kind).validate_python(event) for kind, event in json.loads(stored))
