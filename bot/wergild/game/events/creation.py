"""How a rolled character came to be."""

from dataclasses import dataclass

from wergild.rules.character import Who
from wergild.rules.creation import Throw, Wishes
from wergild.rules.events import Backstage
from wergild.rules.sheet import Scores


@dataclass(frozen=True)
class CharacterRolled(Backstage):
    """`rerolls` counts every character set aside before this one, `restarts` among them."""

    who: Who
    attributes: Scores
    nation: str
    classes: tuple[str, ...]
    sorcerer: bool
    wishes: Wishes
    rerolls: int
    restarts: int
    throws: tuple[Throw, ...]
