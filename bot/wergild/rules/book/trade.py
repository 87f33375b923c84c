"""The rulebook's coins, price lists and grades of weapon."""

from decimal import Decimal
from enum import StrEnum
from typing import Self

from pydantic import PositiveInt, model_validator

from wergild.rules.book.rows import Amount, Band, Name, Named


class Coin(Named):
    """`name` is the coin's short code, such as LB."""

    title: Name
    value_sb: PositiveInt


class PriceList(StrEnum):
    YOUNG_KINGDOMS = "Young Kingdoms"
    ARLINAC = "Arlinac"


class Ware(Named):
    """Anything that the shop sells. `price` is counted in `coin`."""

    price: Amount = Decimal(0)
    coin: Name = "LB"
    price_list: PriceList = PriceList.YOUNG_KINGDOMS


class Good(Ware):
    """`unit` is what one of it is, where the name leaves that open: a carat, a ton, a day."""

    group: Name
    unit: str = ""
    minimum: PositiveInt = 1
    gem: bool = False
    can_be_fancy: bool = False


class Grade(Named):
    """A quality of weapon. One that is not `sold` is valued at `price_times` all the same."""

    price_times: Amount
    low: int
    high: int
    depreciation: Amount
    repair_times: Amount
    sold: bool = True

    @model_validator(mode="after")
    def _runs_forwards(self) -> Self:
        if self.high < self.low:
            raise ValueError(f"the range {self.low} to {self.high} runs backwards")
        return self


class Wear(Band):
    """How much faster a wielder of this STR wears a weapon down."""

    times: Amount
