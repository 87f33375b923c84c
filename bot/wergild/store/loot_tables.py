"""A server's own loot tables."""

from dataclasses import dataclass

from wergild.rules.treasure.loot_tables import Result
from wergild.store.table import Table

MAX_LOOT_TABLES = 50


@dataclass(frozen=True)
class OwnTable:
    """`text` is as the GM typed it, for the next edit."""

    id: int
    name: str
    text: str
    results: tuple[Result, ...]


LOOT_TABLES = Table("loot_tables", OwnTable)
