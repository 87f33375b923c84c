"""The money and gear that come with a typed sheet."""

from dataclasses import dataclass, replace

from wergild.rules.book import Rulebook
from wergild.rules.book.arms import Armour, Weapon
from wergild.rules.character import Character
from wergild.rules.gear import Item, Place, fits_in_hand
from wergild.rules.quality import standard_issue


@dataclass(frozen=True)
class Kit:
    """An edit that lowers a wallet has a negative `money_sb`."""

    weapons: tuple[Weapon, ...] = ()
    armour: Armour | None = None
    money_sb: int = 0

    def __bool__(self) -> bool:
        return bool(self.names or self.money_sb)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(ware.name for ware in (*self.weapons, self.armour) if ware)


def outfitted(character: Character, kit: Kit, book: Rulebook) -> Character:
    """The weapons are readied in the order listed, as far as hands allow. The armour is worn."""
    gear = character.gear
    for weapon in kit.weapons:
        item = standard_issue(weapon, book)
        gear += (replace(item, place=Place.READY) if fits_in_hand(gear, item, book) else item,)
    if kit.armour:
        fitted_to = character.id if kit.armour.fitted else None
        worn = replace(standard_issue(kit.armour, book), place=Place.READY, fitted_to=fitted_to)
        gear = (*map(_taken_off, gear), worn)
    return replace(character, gear=gear)


def _taken_off(item: Item) -> Item:
    return replace(item, place=Place.PACK) if item.armour and item.place is Place.READY else item
