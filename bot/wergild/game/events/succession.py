"""Characters changing hands, players missing a game, and the goods of the dead."""

from dataclasses import dataclass

from wergild.game.events.loot import Ticket
from wergild.rules.character import Who


@dataclass(frozen=True)
class HandedOver:
    """With no `owner_id`, they have become an NPC."""

    who: Who
    owner_id: int | None


@dataclass(frozen=True)
class AttendanceMarked:
    user_id: int
    characters: tuple[Who, ...]
    absent: bool


@dataclass(frozen=True)
class Bequeathed:
    """With no `heir`, each of the `sharers` gets `share_sb`, and the party purse the rest."""

    who: Who
    heir: Who | None
    sharers: tuple[Who, ...]
    money_sb: int
    share_sb: int
    items: tuple[Ticket, ...]

    @property
    def remainder_sb(self) -> int:
        return self.money_sb - self.share_sb * len(self.sharers)


SuccessionEvent = HandedOver | AttendanceMarked | Bequeathed
