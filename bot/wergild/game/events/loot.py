"""The pile: what is found, and where it goes."""

from dataclasses import dataclass

from wergild.rules.character import Who
from wergild.rules.gear import Item


@dataclass(frozen=True)
class Ticket:
    """An item as the table sees it in the pile."""

    name: str
    quantity: int
    grade: str | None
    points_hundredths: int
    broken: bool
    demon: bool

    @classmethod
    def of(cls, item: Item) -> "Ticket":
        figures = item.name, item.quantity, item.grade, item.points_hundredths, item.broken
        return cls(*figures, demon=item.demon_con is not None)


@dataclass(frozen=True)
class Piled:
    items: tuple[Ticket, ...]


@dataclass(frozen=True)
class Claimable:
    offer_id: int
    item: Ticket


@dataclass(frozen=True)
class Claimed:
    who: Who
    item: Ticket


@dataclass(frozen=True)
class PileSold:
    items: tuple[Ticket, ...]
    price_sb: int


@dataclass(frozen=True)
class PileCleared:
    items: tuple[Ticket, ...]


@dataclass(frozen=True)
class NothingFound:
    """The dice came up empty."""


@dataclass(frozen=True)
class FoesLooted:
    foes: tuple[Who, ...]
    purses_sb: int
    bounties_sb: int


LootEvent = Piled | Claimable | Claimed | PileSold | PileCleared | NothingFound | FoesLooted
