"""What the GM does to characters outside an exchange, and the passing of game time."""

from dataclasses import dataclass

from wergild.rules.character import Health, Vitals, Who
from wergild.rules.dice import Roll
from wergild.rules.events import Backstage, NpcSecret
from wergild.rules.measures import Height


@dataclass(frozen=True)
class DamageDealt(Backstage):
    """The damage before any armour, which beside the wound would give an NPC's armour away."""

    who: Who
    roll: Roll


@dataclass(frozen=True)
class Unharmed:
    who: Who
    health: Health
    vitals: NpcSecret[Vitals]


@dataclass(frozen=True)
class Fell:
    who: Who
    height: Height
    damage: int
    roll: Roll


@dataclass(frozen=True)
class Revived:
    who: Who
    health: Health
    roll: NpcSecret[Roll]
    vitals: NpcSecret[Vitals]


@dataclass(frozen=True)
class StoodUp:
    who: Who


@dataclass(frozen=True)
class TimePassed:
    """For `who` alone, or else for everyone. `calendar_seconds` is as it stands afterwards."""

    who: Who | None
    seconds: int
    calendar_seconds: int


BodyEvent = DamageDealt | Unharmed | Fell | Revived | StoodUp | TimePassed
