"""How the GM has the shop today."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Town:
    """`worst` and `best` name the ends of the range of grades on sale. None leaves an end open."""

    closed: bool = False
    price_percent: int = 100
    worst: str | None = None
    best: str | None = None

    @property
    def times(self) -> Fraction:
        return Fraction(self.price_percent, 100)
