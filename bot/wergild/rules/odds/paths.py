"""Plays a rule again and again, until it has taken every path that its dice allow."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar, cast

from wergild.rules.refusal import Refusal

T = TypeVar("T")

MAX_STEPS = 6_000_000
"""A few seconds' work. A step is one look at one value that a roll may have."""
_STEPS_TO_PLAY = 800


@dataclass
class _Fork:
    """The last of the `turnings` is the one being taken. Each comes with its number of ways."""

    turnings: list[tuple[Any, int]]
    out_of: int


class Paths:
    """Each play follows the last one up to its final fork with a turning left, and takes that.

    The `trail` holds the forks and sums on the way there, so that none is worked out twice.
    """

    def __init__(self) -> None:
        self._trail: list[Any] = []
        self._at = self._steps = 0
        self._ways = self._out_of = 1

    def walk(self, play: Callable[[], T]) -> Iterator[tuple[T, Fraction]]:
        """What `play` returns at the end of each path, and the chance of that path."""
        trail = self._trail
        while True:
            self._at, self._ways, self._out_of = 0, 1, 1
            self.spend(_STEPS_TO_PLAY)
            ending = play()
            yield ending, Fraction(self._ways, self._out_of)
            while trail and not (isinstance(trail[-1], _Fork) and len(trail[-1].turnings) > 1):
                trail.pop()
            if not trail:
                return
            trail[-1].turnings.pop()

    def once(self, work: Callable[[], T]) -> T:
        """What `work`, which must not fork, gave when this point was first reached."""
        if self._at == len(self._trail):
            self._trail.append(work())
        self._at += 1
        return cast(T, self._trail[self._at - 1])

    def fork(self, turnings: Callable[[], Iterable[tuple[T, int]]]) -> T:
        """The turning to take on this play, among some that each have a number of ways."""

        def found() -> _Fork:
            every = list(turnings())
            return _Fork(every, sum(ways for _, ways in every))

        fork = self.once(found)
        taken, ways = fork.turnings[-1]
        if ways != fork.out_of:
            self._ways, self._out_of = self._ways * ways, self._out_of * fork.out_of
        return cast(T, taken)

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise Refusal(
                f"Exact odds for that would take more than {MAX_STEPS:,} steps, the limit. "
                "Try a weapon or a target with fewer dice."
            )
