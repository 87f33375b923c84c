"""Dice whose faces are settled only as far as a rule looks at them.

Asked `roll <= 60`, an unseen d100 forks in two, and is afterwards 1 to 60 or 61 to 100. So the real
rules can be played down every path, and faces share a path only if no rule told them apart.
"""

import operator
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any, TypeVar, cast

from wergild.rules.dice import Expression
from wergild.rules.dice.expression import Totalling
from wergild.rules.odds.paths import Paths
from wergild.rules.odds.totals import Totals, totals

T = TypeVar("T")
Operation = Callable[[int, int], int]


@dataclass
class _Draw:
    """The values that a roll may still have. One that went into a sum can be `unpick`ed from it."""

    ways: dict[int, int]
    unpick: Callable[[], None] | None = None


def _arithmetic(operation: Operation) -> Callable[["Unseen", object], Any]:
    def method(self: "Unseen", other: object) -> Any:
        return (
            self.combined(other, operation) if isinstance(other, int | Unseen) else NotImplemented
        )

    return method


def _comparison(operation: Operation) -> Callable[["Unseen", object], Any]:
    def method(self: "Unseen", other: object) -> Any:
        if not isinstance(other, int | Unseen):
            return NotImplemented
        return bool(self.compared(other, operation))

    return method


class Unseen:
    """Stands in for a whole number that is `read` off a roll. What it cannot do is a TypeError."""

    def __init__(self, paths: Paths, draw: _Draw, read: Callable[[int], int] = int) -> None:
        self._paths, self._draw, self._read = paths, draw, read

    __add__ = __radd__ = _arithmetic(operator.add)
    __mul__ = __rmul__ = _arithmetic(operator.mul)
    __sub__ = _arithmetic(operator.sub)
    __rsub__ = _arithmetic(lambda mine, other: other - mine)
    __floordiv__ = _arithmetic(operator.floordiv)
    __lt__ = _comparison(operator.lt)
    __le__ = _comparison(operator.le)
    __gt__ = _comparison(operator.gt)
    __ge__ = _comparison(operator.ge)
    __eq__ = _comparison(operator.eq)

    def __neg__(self) -> "Unseen":
        return self.combined(-1, operator.mul)

    def __abs__(self) -> "Unseen":
        return self.combined(0, lambda mine, _: abs(mine))

    def __bool__(self) -> bool:
        return bool(self.compared(0, operator.ne))

    def __hash__(self) -> int:
        return hash(int(self))

    def __index__(self) -> int:
        return self._settle(self._read)

    def mean(self) -> Fraction:
        ways = self._open()
        self._paths.spend(len(ways))
        return Fraction(sum(self._read(face) * n for face, n in ways.items()), sum(ways.values()))

    def compared(self, other: "int | Unseen", operation: Operation) -> int:
        read = self._read
        if isinstance(other, int):
            return self._settle(lambda face: operation(read(face), other))
        if other._draw is self._draw:
            return int(self.combined(other, operation))
        # Of two separate rolls, settling the narrower leaves the fewest paths.
        if len(self._open()) < len(other._open()):
            return other.compared(int(self), lambda theirs, mine: operation(mine, theirs))
        return self.compared(int(other), operation)

    def combined(self, other: "int | Unseen", operation: Operation) -> "Unseen":
        paths, draw, read = self._paths, self._draw, self._read
        if isinstance(other, int):
            return Unseen(paths, draw, lambda face: operation(read(face), other))
        if other._draw is draw:
            return Unseen(paths, draw, lambda face: operation(read(face), other._read(face)))
        if len(set(map(other._read, other._open()))) == 1:
            return self.combined(int(other), operation)
        if len(set(map(read, self._open()))) == 1:
            return other.combined(int(self), lambda theirs, mine: operation(mine, theirs))
        return self._joined(other, operation)

    def _settle(self, question: Callable[[int], int]) -> int:
        """Fork once for each answer, and rule out the faces that give another."""
        ways = self._open()

        def turnings() -> list[tuple[tuple[int, dict[int, int]], int]]:
            self._paths.spend(len(ways))
            faces: dict[int, dict[int, int]] = {}
            for face, n in ways.items():
                faces.setdefault(question(face), {})[face] = n
            return [((answer, each), sum(each.values())) for answer, each in faces.items()]

        answer, self._draw.ways = self._paths.fork(turnings)
        return int(answer)

    def _joined(self, other: "Unseen", operation: Operation) -> "Unseen":
        """Two rolls become one. If a rule looks at either again, both are settled to fit."""
        mine, theirs = self._draw, other._draw

        def pairs() -> Iterator[tuple[int, tuple[int, int], int]]:
            self._paths.spend(len(mine.ways) * len(theirs.ways))
            for (left, m), (right, n) in product(mine.ways.items(), theirs.ways.items()):
                yield operation(self._read(left), other._read(right)), (left, right), m * n

        def results() -> dict[int, int]:
            found: Counter[int] = Counter()
            for result, _, ways in pairs():
                found[result] += ways
            return found

        def unpick() -> None:
            total = int(joined)
            left, right = self._paths.fork(lambda: [(p, n) for r, p, n in pairs() if r == total])
            mine.ways, theirs.ways = {left: 1}, {right: 1}
            mine.unpick = theirs.unpick = None

        joined = Unseen(self._paths, _Draw(self._paths.once(results)))
        mine.unpick = theirs.unpick = unpick
        return joined

    def _open(self) -> dict[int, int]:
        if self._draw.unpick:
            self._draw.unpick()
        return self._draw.ways


def mean(number: int | Unseen) -> Fraction:
    """The average over the faces that share this path."""
    return number.mean() if isinstance(number, Unseen) else Fraction(number)


class EveryFace(Totalling):
    """A dice source for one question: `walk` a rule that rolls with it."""

    def __init__(self) -> None:
        self._paths = Paths()
        self._totals: dict[str, Totals] = {}

    @property
    def cut_short(self) -> bool:
        return any(each.cut_short for each in self._totals.values())

    def walk(self, play: Callable[[], T]) -> Iterator[tuple[T, Fraction]]:
        return self._paths.walk(play)

    def roll(self, sides: int) -> int:
        return self._unseen(self._paths.once(lambda: dict.fromkeys(range(1, sides + 1), 1)))

    def total(self, expression: Expression) -> int:
        if expression.text not in self._totals:
            self._totals[expression.text] = totals(expression)
        return self._unseen(self._totals[expression.text].ways)

    def _unseen(self, ways: dict[int, int]) -> int:
        return cast(int, Unseen(self._paths, _Draw(ways))) if len(ways) > 1 else next(iter(ways))
