"""Which weapons can be repaired, and by how much."""

from dataclasses import replace

from wergild.rules.gear import Item
from wergild.rules.refusal import Refusal


def worn_down(item: Item) -> bool:
    return bool(item.grade) and not item.broken and _lost_hundredths(item) > 0


def _lost_hundredths(item: Item) -> int:
    return item.original_hundredths - item.points_hundredths


def restorable_hundredths(item: Item, points: int | None) -> int:
    """The points asked for, or all that were lost. A repair stops at the original points."""
    if item.grade is None:
        raise Refusal(f"{item.name} has no quality points, so it never needs repair.")
    if item.broken:
        raise Refusal(f"{item.name} is broken, and cannot be repaired. Replace it with /shop buy.")
    if not worn_down(item):
        raise Refusal(f"{item.name} is as good as new, so there is nothing to repair.")
    return _lost_hundredths(item) if points is None else min(100 * points, _lost_hundredths(item))


def repaired(item: Item, hundredths: int) -> Item:
    return replace(item, points_hundredths=item.points_hundredths + hundredths)
