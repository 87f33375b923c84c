"""An attack while it waits for its answer."""

from dataclasses import dataclass
from enum import StrEnum

from wergild.rules.character import Who
from wergild.rules.events import NpcSecret


@dataclass(frozen=True)
class Answer:
    """A parry with `weapon`, or a dodge with none."""

    key: str
    weapon: str | None


@dataclass(frozen=True)
class DefenceAsked:
    """`chances` go with `answers`, in order. `attack_at_stake` if a dodge would forgo one."""

    who: Who
    offer_id: int
    owner_id: int | None
    answers: tuple[Answer, ...]
    chances: NpcSecret[tuple[int, ...]]
    attack_at_stake: bool = False


@dataclass(frozen=True)
class RiposteOffered:
    who: Who
    offer_id: int
    owner_id: int | None
    chance: NpcSecret[int]


@dataclass(frozen=True)
class RiposteDeclined:
    who: Who


class Lapse(StrEnum):
    CANCELLED = "cancelled"
    GONE = "gone"
    TARGET_DEAD = "target dead"
    ATTACKER_DOWN = "attacker down"
    NO_WEAPON = "no weapon"
    MOVED_ON = "moved on"


@dataclass(frozen=True)
class AttackLapsed:
    """The attack came to nothing, because things had changed by the time it was answered."""

    who: Who
    target: Who
    reason: Lapse


@dataclass(frozen=True)
class MishapDue:
    """The attack roll risks a weapon whose quality is on paper."""

    roll: int


AttackEvent = DefenceAsked | RiposteOffered | RiposteDeclined | AttackLapsed | MishapDue
