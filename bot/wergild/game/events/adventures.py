"""The end of an adventure, and the GM's tables of loot for the next."""

from dataclasses import dataclass

from wergild.rules.character import Who
from wergild.rules.events import GmSecret
from wergild.rules.experience import ExperienceCheck


@dataclass(frozen=True)
class AdventureClosed:
    rewarded: bool


@dataclass(frozen=True)
class Rewarded:
    """`found_sb` is the treasure already paid towards the reward."""

    who: Who
    skills: int
    reward_sb: int
    found_sb: int

    @property
    def balance_sb(self) -> int:
        return max(0, self.reward_sb - self.found_sb)


@dataclass(frozen=True)
class ChecksOffered:
    characters: tuple[Who, ...]


@dataclass(frozen=True)
class PartyImproved:
    """The heading over several characters' checks."""


@dataclass(frozen=True)
class Improved:
    who: Who
    checks: tuple[ExperienceCheck, ...]


@dataclass(frozen=True)
class LootTableChanged:
    name: GmSecret[str]
    deleted: bool = False


AdventureEvent = (
    AdventureClosed | Rewarded | ChecksOffered | PartyImproved | Improved | LootTableChanged
)
