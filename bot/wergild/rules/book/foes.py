"""Ready-made foes."""

from pydantic import Field

from wergild.rules.book.rows import Named


class Foe(Named):
    """`block` is a stat block without its name. A `demon_con` is for the first weapon in it."""

    block: str = Field(max_length=4000)
    demon_con: int | None = Field(default=None, ge=1, le=1000)
