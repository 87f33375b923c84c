"""Rolls made for their own sake."""

from dataclasses import dataclass

from wergild.rules.character import Who
from wergild.rules.checks import Check, Contest, Outcome
from wergild.rules.dice import Roll
from wergild.rules.events import NpcSecret


@dataclass(frozen=True)
class Rolled:
    label: str
    roll: Roll


@dataclass(frozen=True)
class Checked:
    who: Who | None
    label: str
    outcome: Outcome
    check: NpcSecret[Check]


@dataclass(frozen=True)
class Contested:
    who: Who | None
    label: str
    overcome: bool
    contest: NpcSecret[Contest]


@dataclass(frozen=True)
class RolledInSecret:
    """All that the table sees of a secret roll."""

    user_id: int


TableEvent = Rolled | Checked | Contested | RolledInSecret
