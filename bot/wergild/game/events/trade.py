"""Selling, haggling, and the GM's changes to the town's shop."""

from dataclasses import dataclass
from enum import StrEnum

from wergild.rules.book.town import Town
from wergild.rules.character import Who
from wergild.rules.events import Backstage, NpcSecret


@dataclass(frozen=True)
class SoldToShop:
    who: Who
    item: str
    quantity: int
    grade: NpcSecret[str]
    price_sb: NpcSecret[int]
    wallet_sb: NpcSecret[int]


class Trade(StrEnum):
    BUY = "buy"
    SELL = "sell"
    REPAIR = "repair"


@dataclass(frozen=True)
class Matter:
    """What is being haggled over. An unlisted item has the `value` that it was priced from."""

    trade: Trade
    item: str
    quantity: int = 1
    grade: str | None = None
    restored_hundredths: int = 0
    value: str | None = None


@dataclass(frozen=True)
class PriceNamed(Backstage):
    who: Who
    matter: Matter
    quoted_sb: int
    price_sb: int
    by_gm: bool


@dataclass(frozen=True)
class BargainOpen(Backstage):
    """A player's price waits for the GM, and the GM's for the player, `owner_id`."""

    who: Who
    offer_id: int
    price_sb: int
    by_gm: bool
    owner_id: int | None


@dataclass(frozen=True)
class NoDeal(Backstage):
    who: Who
    matter: Matter


@dataclass(frozen=True)
class TownChanged:
    town: Town
    restocked: bool


@dataclass(frozen=True)
class StockSet:
    ware: str
    remaining: int | None


TradeEvent = SoldToShop | PriceNamed | BargainOpen | NoDeal | TownChanged | StockSet
