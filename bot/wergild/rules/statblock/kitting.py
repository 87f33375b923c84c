"""The kit that a stat block lists."""

from dataclasses import replace

from wergild.rules.book import Rulebook
from wergild.rules.gear import Item, Place
from wergild.rules.kit import NEWCOMER, Kit
from wergild.rules.quality import standard_issue
from wergild.rules.statblock.assembly import Statblock


def kit_of(block: Statblock, book: Rulebook) -> Kit:
    """Item by item, as soon as any is not standard issue, so that the order listed is kept."""
    if not block.gear:
        return Kit(block.weapons, block.armour)
    items: list[Item] = []
    for weapon in block.weapons:
        made = [item for item in block.gear if item.weapon == weapon]
        first, *spares = made or [standard_issue(weapon, book)]
        items += [first if first.broken else replace(first, place=Place.READY), *spares]
    if armour := block.armour:
        items.append(replace(standard_issue(armour, book, NEWCOMER), place=Place.READY))
    return Kit(items=(*items, *(item for item in block.gear if item.weapon not in block.weapons)))
