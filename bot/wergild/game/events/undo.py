"""An action taken back."""

from dataclasses import dataclass

from wergild.rules.character import Who


@dataclass(frozen=True)
class Undone:
    """`quoted` is the entry's headline, encoded and without secrets. `about` is whom it names."""

    entry_id: int
    quoted: str
    about: tuple[Who, ...]
