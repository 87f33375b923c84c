"""What one event adds to a card."""

from collections.abc import Sequence
from dataclasses import dataclass

from wergild_cogs.cards.card import Button, Menu, Tone


@dataclass(frozen=True)
class Line:
    """`text` says what happened, and `detail` gives its dice in small print.

    The first line of a card is its heading, and gives it its `tone`. A `shortcut` is a
    button that a crowded card can do without.
    """

    text: str
    detail: str | None = None
    tone: Tone = Tone.PLAIN
    buttons: Sequence[Button] = ()
    menu: Menu | None = None
    ping: int | None = None
    shortcut: Button | None = None
