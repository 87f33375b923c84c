"""The money and gear that come with a typed sheet."""

from dataclasses import dataclass, replace

from wergild.rules.book import Rulebook
from wergild.rules.book.arms import Armour, Weapon
from wergild.rules.character import Character
from wergild.rules.gear import Item, Place, fits_in_hand
from wergild.rules.quality import standard_issue

NEWCOMER = 0
"""The id of a character who has yet to be given one."""
STRANGER = -1
"""Whom armour was fitted to, where that was somebody in another game."""


@dataclass(frozen=True)
class Kit:
    """An edit that lowers a wallet has a negative `money_sb`. `items` are given as they are."""

    weapons: tuple[Weapon, ...] = ()
    armour: Armour | None = None
    money_sb: int = 0
    items: tuple[Item, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.names or self.money_sb or self.items)

    @property
    def names(self) -> tuple[str, ...]:
        """Of every weapon and armour, as a sheet would list it."""
        wares = (*self.weapons, self.armour, *(item.weapon or item.armour for item in self.items))
        return tuple(ware.name for ware in wares if ware)


def outfitted(character: Character, kit: Kit, book: Rulebook) -> Character:
    """The weapons are readied in the order listed, as far as hands allow. The armour is worn."""
    gear = character.gear
    for item in kit.items:
        held = item.place is Place.READY and (item.weapon or item.armour)
        place = Place.PACK if held and not fits_in_hand(gear, item, book) else item.place
        wearer_id = character.id if item.fitted_to == NEWCOMER else item.fitted_to
        gear += (replace(item, place=place, fitted_to=wearer_id),)
    for weapon in kit.weapons:
        item = standard_issue(weapon, book)
        gear += (replace(item, place=Place.READY) if fits_in_hand(gear, item, book) else item,)
    if kit.armour:
        worn = replace(standard_issue(kit.armour, book, character.id), place=Place.READY)
        gear = (*map(_taken_off, gear), worn)
    return replace(character, gear=gear)


def _taken_off(item: Item) -> Item:
    return replace(item, place=Place.PACK) if item.armour and item.place is Place.READY else item
