"""Brewing, foraging and First Aid, and putting what was made to use."""

from dataclasses import dataclass

from wergild.rules.character import Who
from wergild.rules.checks import Check, Outcome
from wergild.rules.dice import Roll
from wergild.rules.events import NpcSecret


@dataclass(frozen=True)
class Brewed:
    """A failure has no `item_id`."""

    who: Who
    item: NpcSecret[str]
    check: NpcSecret[Check]
    item_id: int | None
    antidote: NpcSecret[bool]


@dataclass(frozen=True)
class Foraged:
    """A failure has no `item_id`."""

    who: Who
    item: NpcSecret[str]
    check: NpcSecret[Check]
    item_id: int | None
    remedy: NpcSecret[bool]


@dataclass(frozen=True)
class Coated:
    who: Who
    weapon: str
    dose: NpcSecret[str]


@dataclass(frozen=True)
class Administered:
    who: Who
    patient: Who
    item: NpcSecret[str]


@dataclass(frozen=True)
class RemedyBegun:
    """With no dice in `heals`, it will heal every wound."""

    who: Who
    heals: str | None
    seconds: int
    roll: Roll


@dataclass(frozen=True)
class Tended:
    who: Who
    patient: Who
    outcome: Outcome
    check: NpcSecret[Check]


LoreEvent = Brewed | Foraged | Coated | Administered | RemedyBegun | Tended
