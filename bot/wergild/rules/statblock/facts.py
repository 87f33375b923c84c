"""The things that one part of a stat block can say."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from wergild.rules.book.arms import Armour, Mode
from wergild.rules.book.rows import Attribute
from wergild.rules.gear import Item
from wergild.rules.names import tidy
from wergild.rules.refusal import Refusal

_QUOTED = 200


class Label(StrEnum):
    """What a stat block announces by name. The value is how the clean form writes it."""

    NAME = "Name"
    EPITHET = "Epithet"
    HIT_POINTS = "Hit points"
    DAMAGE_BONUS = "Damage bonus"
    HIDE = "Natural armour"
    ARMOUR = "Armour"
    PERCEPTION = "Perception change"
    INJURY = "Injury"
    AGE = "Age"
    NATION = "Nation"
    CLASS = "Class"
    SORCERER = "Sorcerer"
    NOTES = "Notes"
    MONEY = "Money"
    BOUNTY = "Bounty"
    SKILL = "Skill"
    WEAPON = "Weapon"
    WEAPON_SKILL = "Weapon skill"
    GEAR = "Gear"
    ATTRIBUTES = "Attributes"


@dataclass(frozen=True)
class Score:
    label: Attribute | Label
    value: int
    fixed: bool = False


@dataclass(frozen=True)
class Words:
    label: Label
    value: str
    fixed: bool = False


@dataclass(frozen=True)
class Skilled:
    """`doubtful` where nothing but a number after some words suggests a skill."""

    name: str
    percent: int
    doubtful: bool = False


@dataclass(frozen=True)
class Damage:
    """As typed. `plus_bonus` is a "+db", and `fixed` stands even if the rules give the same.

    `bonus` is one that is spelt out in brackets, as in "1D8+1 (+1D6)".
    """

    dice: str
    plus_bonus: bool = False
    fixed: bool = False
    bonus: str | None = None


@dataclass(frozen=True)
class Make:
    """How a weapon differs from the standard issue."""

    grade: str | None = None
    demon: bool = False
    demon_con: int | None = None
    broken: bool = False


@dataclass(frozen=True)
class Armed:
    """A weapon or natural attack. A bare name is not `trained`; a bare skill is not `owned`."""

    name: str
    mode: Mode
    attack: int | None = None
    parry: int | None = None
    damage: Damage | None = None
    trained: bool = True
    owned: bool = True
    count: int = 1
    make: Make | None = None


@dataclass(frozen=True)
class Carried:
    item: Item


@dataclass(frozen=True)
class Worn:
    armour: Armour


@dataclass(frozen=True)
class Unread:
    text: str
    reason: str

    def __str__(self) -> str:
        return f"{quoted(self.text)}: {self.reason}"


Fact: TypeAlias = Score | Words | Skilled | Armed | Carried | Worn | Unread


def quoted(text: str) -> str:
    shown = tidy(text[: 2 * _QUOTED])
    return f"“{shown[:_QUOTED]}{'…' if len(shown) > _QUOTED else ''}”"


def within(what: str, typed: str, low: int, high: int) -> int:
    """A whole number that a sheet could hold."""
    if not typed.removeprefix("-").isdecimal() or not low <= int(typed) <= high:
        raise Refusal(f"{what} cannot be {quoted(typed)}. Give a whole number, {low} to {high:,}.")
    return int(typed)
