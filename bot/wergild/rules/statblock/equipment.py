"""Reading a piece of equipment that is neither a weapon nor armour."""

import re
from contextlib import suppress

from wergild.rules.book import Rulebook
from wergild.rules.book.arms import Weapon
from wergild.rules.book.trade import Good
from wergild.rules.gear import Item
from wergild.rules.market import catalogue
from wergild.rules.market.prices import found_cost_sb
from wergild.rules.names import MAX_NAME, valid_name
from wergild.rules.refusal import Refusal
from wergild.rules.statblock.facts import Carried, Fact, Unread
from wergild.rules.statblock.figures import FORMULA

_MOST_WORDS = 8
_LEAD = re.compile(r"^(?:and )?(?:(?:an?|the|some) )?", re.I)
# A chance, dice or a last number belong to a skill or a weapon that could not be read.
_FIGURES = re.compile(rf"[%:]|\b{FORMULA}|[0-9]/[0-9]|(?<![x×]) [0-9]++$", re.I)


def read_equipment(part: str, book: Rulebook) -> list[Fact]:
    """Listed goods, or else a keepsake of no value. Nothing, if it does not look like a thing."""
    typed = _LEAD.sub("", part).rstrip(".")
    if not typed or _FIGURES.search(typed) or len(typed) > MAX_NAME:
        return []
    if len(typed.split()) > _MOST_WORDS:
        return []
    # Where a number could be of bundles or of feet, the words are kept as they stand.
    with suppress(Refusal):
        lot = catalogue.lot_named(*catalogue.counted(typed, None, book), None, book)
        if lot and isinstance(lot.ware, Good):
            return [Carried(Item(lot.name, lot.quantity, cost_sb=found_cost_sb(lot, book)))]
    keepsake = Carried(Item(valid_name(typed[0].upper() + typed[1:])))
    for name in catalogue.lookalikes(typed, book):
        if isinstance(book.ware(name), Weapon):
            return [keepsake, Unread(part, f"kept as a keepsake: for the weapon, write {name}")]
    return [keepsake]
