"""Reading how many of a ware are meant."""

from wergild.rules.inventory import MAX_QUANTITY
from wergild.rules.numerals import read_whole_number
from wergild.rules.refusal import Refusal


def read_quantity(typed: str, also_given: int | None = None) -> int:
    """A number in a ware's name must agree with any that was `also_given` as the quantity."""
    number = read_whole_number(typed, 1, MAX_QUANTITY, "A quantity")
    if also_given not in (None, number):
        raise Refusal(f"Is that {number:,} or {also_given:,}? Give the quantity once.")
    return number
