"""The phrases for wares and items that the shop's cards and the gear's share."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from wergild.rules.book import Rulebook
from wergild.rules.book.arms import Armour, Mode, Use, Weapon
from wergild.rules.book.town import Town
from wergild.rules.book.trade import Good
from wergild.rules.market.prices import AnyWare
from wergild_cogs.cards.card import Button
from wergild_cogs.cards.words import dotted, plain, points

T = TypeVar("T")

PAGE = 20


def goods(item: str, quantity: int, book: Rulebook, grade: str | None = None) -> str:
    """As in "Good Broadsword" or "3 × Rope (20 ft)". The standard grade goes unsaid."""
    good = book.good(item)
    count = f"{quantity:,} × " if quantity > 1 else ""
    lead = f"{grade} " if grade and grade != book.combat.standard_grade else ""
    return plain(f"{count}{lead}{item}{f' ({good.unit})' if good and good.unit else ''}")


def effect(ware: AnyWare) -> str:
    """What it does, in a word or two."""
    match ware:
        case Weapon():
            return ware.uses[0].damage
        case Armour():
            return f"stops {ware.stops}"
        case Good():
            return f"at least {ware.minimum:,}" if ware.minimum > 1 else ""


def figures(ware: AnyWare) -> str:
    """All that a buyer would ask about it."""
    match ware:
        case Weapon():
            usual = ware.uses[0]
            return dotted(
                *map(_use, ware.uses),
                "two hands" if ware.hands > 1 else None,
                f"STR {usual.strength}" if usual.strength else None,
                f"DEX {usual.dexterity}" if usual.dexterity else None,
            )
        case Armour():
            cap = ware.perception_cap
            return dotted(
                effect(ware),
                f"Perception at most {cap}%" if cap else None,
                "fitted to the buyer" if ware.fitted else None,
                "hinders some skills" if ware.hindrances else None,
            )
        case Good():
            return effect(ware)


def _use(use: Use) -> str:
    if use.mode is Mode.MELEE:
        return use.damage
    return f"{use.damage} {use.mode}{f' to {use.range_m} m' if use.range_m else ''}"


def town_terms(town: Town) -> str:
    """Whatever sets this town's shop apart."""
    return dotted(
        f"prices ×{points(town.price_percent)}" if town.times != 1 else None,
        town.worst and f"nothing below {plain(town.worst)}",
        town.best and f"nothing above {plain(town.best)}",
    )


def paged(
    every: Sequence[T], page: int, to_page: Callable[[int], str]
) -> tuple[Sequence[T], list[Button]]:
    """One page, counted from 0, and the buttons to its neighbours."""
    last = max(0, len(every) - 1) // PAGE
    page = max(0, min(page, last))
    turns = [("Previous", page - 1), ("Next", page + 1)]
    buttons = [
        Button(f"{label} ({to + 1} of {last + 1})", to_page(to))
        for label, to in turns
        if 0 <= to <= last
    ]
    return every[page * PAGE : (page + 1) * PAGE], buttons
