"""The facts that rules return. Events hold every die, and no prose.

An event is about its `who`. Its fields say for themselves who may read them, so that the game can
withhold them in one place. The journal stores events by class and field name: rename neither.
"""

from enum import Enum, auto
from typing import Annotated, TypeVar

T = TypeVar("T")


class Secrecy(Enum):
    NPC = auto()
    GM = auto()


NpcSecret = Annotated[T | None, Secrecy.NPC]
"""None for a player, if the event is about an NPC."""

GmSecret = Annotated[T | None, Secrecy.GM]
"""None for a player."""


class Backstage:
    """An event that no player sees at all, if it is about an NPC."""


class Traceless(Backstage):
    """A backstage event that even a Details button would give away."""
