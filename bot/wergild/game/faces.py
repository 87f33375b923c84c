"""The d100 faces that can be read from some events."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass

from wergild.rules.checks import Check
from wergild.rules.dice.expression import Die
from wergild.rules.events.combat import Fumbled, WearRoll
from wergild.rules.events.harm import Injured, PoisonBurned


def d100s_in(value: object) -> Iterator[int]:
    match value:
        case (
            Die(sides=100, face=face)
            | Check(roll=face)
            | WearRoll(roll=face)
            | Fumbled(roll=int(face))
            | Injured(roll=int(face))
            | PoisonBurned(table_roll=int(face))
        ):
            yield face
    if isinstance(value, tuple):
        for part in value:
            yield from d100s_in(part)
    elif is_dataclass(value):
        for field in fields(value):
            yield from d100s_in(getattr(value, field.name))
