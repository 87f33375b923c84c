"""Changes to a server's rulebook."""

from dataclasses import dataclass

from wergild.rules.homebrew.differences import Difference


@dataclass(frozen=True)
class HomebrewChanged:
    """Only the first few `wares` are named. Other tables may hold the GM's surprises."""

    entries: int
    wares: tuple[Difference, ...]
    to_default: bool
