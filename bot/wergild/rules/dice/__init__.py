"""Dice expressions: read one, learn its range, and roll it with any source of dice."""

from wergild.rules.dice.expression import MAX_DICE, MAX_TOTAL, Die, Expression, Roll
from wergild.rules.dice.notation import (
    MAX_DEPTH,
    MAX_LENGTH,
    MAX_SIDES,
    parse,
    parse_start,
    plain,
    roll,
)
from wergild.rules.dice.sources import Dice, ScriptedDice, SystemDice
from wergild.rules.dice.tree import (
    Negation,
    Node,
    Number,
    Operation,
    Operator,
    Pick,
    Pool,
    Selection,
)

__all__ = [
    "MAX_DEPTH",
    "MAX_DICE",
    "MAX_LENGTH",
    "MAX_SIDES",
    "MAX_TOTAL",
    "Dice",
    "Die",
    "Expression",
    "Negation",
    "Node",
    "Number",
    "Operation",
    "Operator",
    "Pick",
    "Pool",
    "Roll",
    "ScriptedDice",
    "Selection",
    "SystemDice",
    "parse",
    "parse_start",
    "plain",
    "roll",
]
