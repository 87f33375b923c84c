"""Tables of loot. A row is text as a GM would type it, which `treasure.loot_tables` checks."""

from pydantic import Field

from wergild.rules.book.rows import D100, Band, Named


class LootRow(Band):
    loot: str = Field(min_length=1)


class LootTable(Named):
    rows: D100[LootRow]
