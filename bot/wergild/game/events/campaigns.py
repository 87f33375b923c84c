"""A game that has come from a file."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CampaignImported:
    characters: int
    entries: int
    paused: int
    replaced: bool


@dataclass(frozen=True)
class HistoryFolded:
    """Stands for all that a file had no room for. Its transfers are the opening balances."""


CampaignEvent = CampaignImported | HistoryFolded
