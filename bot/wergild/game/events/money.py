"""Money changing hands. Where a character could be named, None stands for the party purse."""

from dataclasses import dataclass

from wergild.rules.character import Who
from wergild.rules.dice import Roll
from wergild.rules.events import Backstage


@dataclass(frozen=True)
class WalletPaid:
    payer: Who | None
    payee: Who | None
    amount_sb: int
    note: str


@dataclass(frozen=True)
class WalletAdjusted(Backstage):
    who: Who | None
    amount_sb: int
    note: str


@dataclass(frozen=True)
class WalletHolds(Backstage):
    who: Who | None
    balance_sb: int


@dataclass(frozen=True)
class LootShared:
    """With `each`, every taker got the whole `pot_sb`."""

    pot_sb: int
    takers: tuple[Who | None, ...]
    each: bool
    share_sb: int
    remainder_sb: int


@dataclass(frozen=True)
class LootRolled:
    """A roll for each heap of `loot` that has dice. With `each`, they stood for every taker."""

    loot: str
    rolls: tuple[Roll, ...]
    each: bool


MoneyEvent = WalletPaid | WalletAdjusted | WalletHolds | LootShared | LootRolled
