"""Where faces come from: the operating system in play, a script in tests."""

import os
from collections import defaultdict, deque
from collections.abc import Iterable
from struct import Struct
from typing import Protocol

_WORDS = Struct("256Q")
_WORD_RANGE = 2**64


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """A face from 1 to `sides`."""


class SystemDice:
    """The operating system's randomness, fetched in batches to spare a system call per die."""

    def __init__(self) -> None:
        self._words: list[int] = []

    def roll(self, sides: int) -> int:
        if not 1 <= sides <= _WORD_RANGE:
            raise ValueError(f"no die has {sides} sides")
        # Words past the last whole multiple of `sides` would favour the low faces.
        fair = _WORD_RANGE - _WORD_RANGE % sides
        while True:
            if not self._words:
                self._words.extend(_WORDS.unpack(os.urandom(_WORDS.size)))
            word = self._words.pop()
            if word < fair:
                return word % sides + 1


class ScriptedDice:
    """Faces chosen in advance for each size of die. Any other die is `fallback`'s, or an error."""

    def __init__(self, fallback: Dice | None = None) -> None:
        self.fallback = fallback
        self.rolled: list[int] = []
        self._faces: defaultdict[int, deque[int]] = defaultdict(deque)

    def script(self, **faces: Iterable[int]) -> None:
        """Add to the faces still to come, as in `script(d100=[6, 40], d8=[3])`."""
        for die, coming in faces.items():
            if not (die.startswith("d") and die[1:].isdecimal()):
                raise AssertionError(f"{die} is not a die: name it like d100")
            self._faces[int(die[1:])].extend(coming)

    def roll(self, sides: int) -> int:
        self.rolled.append(sides)
        if self._faces[sides]:
            face = self._faces[sides].popleft()
        elif self.fallback is not None:
            face = self.fallback.roll(sides)
        else:
            raise AssertionError(
                f"no d{sides} is scripted; rolled {self.rolled}, unused {self.unused()}"
            )
        if not 1 <= face <= sides:
            raise AssertionError(f"a d{sides} cannot show {face}")
        return face

    def unused(self) -> dict[str, list[int]]:
        return {f"d{sides}": list(faces) for sides, faces in self._faces.items() if faces}
