"""What a quantity of a ware costs, in a grade."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor

from wergild.rules.book import Rulebook
from wergild.rules.book.arms import Armour, Weapon
from wergild.rules.book.trade import Good, Grade
from wergild.rules.gear import Item
from wergild.rules.quality import grade_named

AnyWare = Weapon | Armour | Good


@dataclass(frozen=True)
class Lot:
    """So many of one ware. It has a `grade` just when it is a weapon that has quality."""

    ware: AnyWare
    quantity: int = 1
    grade: Grade | None = None

    @property
    def grade_name(self) -> str | None:
        return self.grade.name if self.grade else None


def list_price_sb(lot: Lot, book: Rulebook) -> Fraction:
    times = Fraction(lot.grade.price_times) if lot.grade else 1
    return book.price_sb(lot.ware) * times * lot.quantity


def asking_price_sb(lot: Lot, book: Rulebook) -> int:
    """What a buyer pays: rounded up once, on the total."""
    return ceil(list_price_sb(lot, book))


def found_cost_sb(lot: Lot, book: Rulebook) -> int:
    """The cost that loot and gifts carry. What a character receives is rounded down."""
    return floor(list_price_sb(lot, book))


def replacement(item: Item, book: Rulebook) -> Lot | None:
    """A new weapon of the same kind and grade, if a shop has one."""
    weapon = item.weapon and book.weapon(item.weapon.name)
    grade = grade_named(item.grade, book)
    return Lot(weapon, 1, grade) if weapon and weapon.graded and grade.sold else None
