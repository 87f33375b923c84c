"""Special items and commissions: ordered, approved, recharged and used."""

from dataclasses import dataclass

from wergild.rules.character import Who
from wergild.rules.events import NpcSecret
from wergild.rules.market.crafting import Commission
from wergild.rules.market.specials import Design


@dataclass(frozen=True)
class Recharge:
    item_id: int
    item: str
    charges: int
    crafter: bool


Work = Design | Commission | Recharge


@dataclass(frozen=True)
class OrderAsked:
    who: Who
    offer_id: int
    work: Work
    price_sb: int


@dataclass(frozen=True)
class OrderDeclined:
    who: Who
    item: str


@dataclass(frozen=True)
class OrderFilled:
    who: Who
    work: NpcSecret[Work]
    price_sb: NpcSecret[int]
    wallet_sb: NpcSecret[int]


@dataclass(frozen=True)
class ChargeSpent:
    who: Who
    target: Who
    item_id: int
    item: NpcSecret[str]
    design: NpcSecret[Design]
    left: NpcSecret[int]


OrderEvent = OrderAsked | OrderDeclined | OrderFilled | ChargeSpent
