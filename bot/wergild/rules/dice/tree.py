"""The parts of a dice expression, and how each is written."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias


class Operator(StrEnum):
    ADD = "+"
    SUBTRACT = "-"
    MULTIPLY = "×"
    DIVIDE = "/"


ARITHMETIC: dict[Operator, Callable[[int, int], int]] = {
    Operator.ADD: operator.add,
    Operator.SUBTRACT: operator.sub,
    Operator.MULTIPLY: operator.mul,
    Operator.DIVIDE: operator.floordiv,
}
SUMS = frozenset({Operator.ADD, Operator.SUBTRACT})


class Pick(StrEnum):
    KEEP_HIGHEST = "kh"
    KEEP_LOWEST = "kl"
    DROP_HIGHEST = "dh"
    DROP_LOWEST = "dl"


@dataclass(frozen=True, slots=True)
class Selection:
    pick: Pick
    count: int

    @property
    def keeps_highest(self) -> bool:
        return self.pick in (Pick.KEEP_HIGHEST, Pick.DROP_LOWEST)

    def kept(self, rolled: int) -> int:
        """How many count, out of `rolled` dice."""
        keeps = self.pick in (Pick.KEEP_HIGHEST, Pick.KEEP_LOWEST)
        return self.count if keeps else rolled - self.count


@dataclass(frozen=True, slots=True)
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True, slots=True)
class Pool:
    """Like dice, added up.

    A die that shows `reroll` is rolled again, once. If the pool `explodes`, each top face then
    adds one more die to it. The `selection` comes last, and chooses among them all.
    """

    count: int
    sides: int
    reroll: int | None = None
    explodes: bool = False
    selection: Selection | None = None

    def __str__(self) -> str:
        text = f"{self.count}D{self.sides}"
        if self.reroll:
            text += f"ro{self.reroll}"
        if self.explodes:
            text += "!"
        if self.selection:
            text += f"{self.selection.pick}{self.selection.count}"
        return text


@dataclass(frozen=True, slots=True)
class Negation:
    operand: "Node"

    def __str__(self) -> str:
        return f"-({self.operand})" if isinstance(self.operand, Operation) else f"-{self.operand}"


@dataclass(frozen=True, slots=True)
class Operation:
    """Division rounds down."""

    left: "Node"
    operator: Operator
    right: "Node"

    def __str__(self) -> str:
        left, right = self.left.__str__(), self.right.__str__()
        product = self.operator not in SUMS
        if product and isinstance(self.left, Operation) and self.left.operator in SUMS:
            left = f"({left})"
        if isinstance(self.right, Operation) and (product or self.right.operator in SUMS):
            right = f"({right})"
        return left + self.operator + right


Node: TypeAlias = Number | Pool | Negation | Operation
