"""A server's settings and counters, and which character each of its players is using."""

from dataclasses import dataclass, field

from wergild.rules.book.house import HouseRules
from wergild.store.table import Table


@dataclass(frozen=True)
class Server:
    """With `approval` on, money and gear that come with a player's own sheet wait for a GM."""

    id: int
    gm_role_id: int | None = None
    approval: bool = True
    house: HouseRules = field(default_factory=HouseRules)
    calendar_seconds: int = 0
    last_entry: int = 0
    last_id: int = 0


@dataclass(frozen=True)
class Seat:
    """`id` is the user's."""

    id: int
    character_id: int | None = None


SERVERS = Table(
    "servers", Server, journalled=("gm_role_id", "approval", "house", "calendar_seconds")
)
SEATS = Table("seats", Seat)
