"""The rulebook's wounds, falls, healing, poisons and plants."""

from enum import StrEnum

from pydantic import NonNegativeInt, PositiveInt

from wergild.rules.book.rows import D100, Amount, Attribute, Band, Formula, Name, Row


class Unit(StrEnum):
    """A unit of game time."""

    ROUNDS = "rounds"
    MINUTES = "minutes"
    HOURS = "hours"
    DAYS = "days"


class Injury(Band):
    """A lasting injury. `note` is a warning for the card to carry."""

    name: Name
    loses: dict[Attribute, Formula] = {}
    halves: tuple[Attribute, ...] = ()
    perception: NonNegativeInt = 0


class Fall(Row):
    """The damage of a fall from up to this height."""

    feet: Amount
    metres: Amount
    damage: Formula


class Falls(Row):
    """Past the last of `heights`, each `further` step or part of one adds its dice."""

    heights: tuple[Fall, ...]
    further: Fall


class Healing(Row):
    minor_points_per_dex: PositiveInt
    first_aid: Formula
    first_aid_critical: Formula
    rest_days: PositiveInt
    rest_points: PositiveInt
    wake_hours: PositiveInt


class Venom(StrEnum):
    DAMAGE = "damage"
    DEATH = "death"
    STUPOR = "stupor"
    ILLNESS = "illness"


class Course(Band):
    """`dice` is damage, or a time in `unit`. A table of one course is not rolled on."""

    dice: Formula
    unit: Unit = Unit.ROUNDS


class Poison(Row):
    """A class of poison. An illness takes `con_loss` each day that CON × `save_times` fails."""

    number: PositiveInt
    name: Name
    lore: PositiveInt
    effect: Venom
    courses: D100[Course]
    save_times: NonNegativeInt = 0
    con_loss: Formula = "0"


class Plant(Band):
    """What Plant Lore in this band can find.

    `item` is what a forager brings back. With a `delay` it is a remedy, which then `heals`
    that many points or, with no dice, every wound.
    """

    finds: str
    item: Name | None = None
    heals: Formula | None = None
    delay: Formula | None = None
    unit: Unit = Unit.HOURS
    grants_poison_lore: NonNegativeInt = 0
