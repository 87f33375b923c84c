"""The percentages and dice that follow the name of a skill or a weapon."""

import re
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from wergild.rules import dice
from wergild.rules.refusal import Refusal
from wergild.rules.statblock.facts import Damage, quoted, within
from wergild.rules.statblock.limits import PERCENTS

MAX_DAMAGE = 10_000

BLANK = r"(?:-++(?![0-9])|n/a\b)"
FIXED = r"\(fixed\)"
_POOL = r"(?:[0-9]{0,9}+[dw][0-9]{1,9}+(?![0-9]))"
# In "1D8 - 50%" and "1D6 -/40" the dash parts two figures.
_TERM = rf"(?:{_POOL}|[0-9]{{1,9}}+(?![0-9]|[ ]?%|/))"
FORMULA = rf"(?:(?:[0-9]{{1,9}}+[+x×*])?{_POOL}(?:[ ]?(?:\+[ ]?-|[-+x×*])[ ]?{_TERM})*+)"


class Column(StrEnum):
    ATTACK = "attack"
    PARRY = "parry"
    DAMAGE = "damage"


COLUMNS = {
    **dict.fromkeys(("attack", "att", "atk"), Column.ATTACK),
    **dict.fromkeys(("parry", "par"), Column.PARRY),
    **dict.fromkeys(("damage", "dmg", "dam"), Column.DAMAGE),
}
COLUMN = rf"(?:{'|'.join(COLUMNS)})(?![^\W\d])"

_FIGURE = re.compile(
    rf"""(?P<gap>(?:[ ,;:=/()\[\]]|\.(?![0-9]))*+)
    (?: (?P<column>{COLUMN}|[ap](?=[: ]{{0,2}}[0-9]))
      | \{{(?P<exact>[^{{}}]++)\}}
      | (?P<dice>{FORMULA})
        (?: (?P<bonus>[ ]?\(?\+[ ]?(?:db|damage[ ]bonus)\b)
          | [ ]?\((?P<added>[-+])[ ]?(?P<spelt>{FORMULA}|[0-9]{{1,4}}+)(?:[ ]db)?\) )?(?![^\W_])
      | (?P<number>(?:(?<=[ /])-)?[0-9]++(?:\.[0-9]++)?)(?P<percent>[ ]?%)?(?![^\W_])
      | (?P<blank>{BLANK}|-|none\b) )
    (?P<fixed>[ ]?{FIXED})?""",
    re.I | re.X,
)


@dataclass(frozen=True)
class Figure:
    """A blank has no `value`. One that is `paired` follows a slash, as in 60/50."""

    value: str | Damage | None
    column: Column | None = None
    percent: bool = False
    paired: bool = False


def read_figures(text: str, at: int = 0) -> tuple[list[Figure], int]:
    """The figures from `at`, and where they end. Column names go all before or all after."""
    found: list[re.Match[str]] = []
    while each := _FIGURE.match(text, at):
        found.append(each)
        at = each.end()
    names_follow = _names_follow(found)
    figures: list[Figure] = []
    columns: list[Column] = []
    for each in reversed(found) if names_follow else found:
        if each["column"]:
            word = each["column"].lower()
            columns.append(next(c for name, c in COLUMNS.items() if name.startswith(word[:3])))
        elif each["blank"] and columns and not each["gap"].strip() and not each["blank"][1:]:
            # "attack - 60" has a dash for a colon, where "attack - parry 50" has a blank.
            later = _FIGURE.match(text, each.end())
            if not later or later["column"] or later["gap"].strip():
                figures.append(Figure(None, columns.pop(0)))
        else:
            column = columns.pop(0) if columns else None
            value = _value(each, column)
            figures.append(Figure(value, column, bool(each["percent"]), "/" in each["gap"]))
    return figures[::-1] if names_follow else figures, at


def _names_follow(found: list[re.Match[str]]) -> bool:
    """As in "60% attack", even with dice after it."""
    if len(found) > 2 and found[-1]["dice"] and not found[0]["column"]:
        return COLUMNS.get((found[-2]["column"] or "").lower()) in (Column.ATTACK, Column.PARRY)
    return bool(found and found[-1]["column"])


def _value(found: re.Match[str], column: Column | None) -> str | Damage | None:
    typed = found["dice"] or found["exact"] or (column is Column.DAMAGE and found["number"])
    if not typed:
        return found["number"] or None
    spelt = formula(found["added"] + found["spelt"], "Damage") if found["spelt"] else None
    return Damage(formula(typed, "Damage"), bool(found["bonus"]), bool(found["fixed"]), spelt)


def percent(what: str, typed: str) -> int:
    return within(what, typed, *PERCENTS)


def formula(typed: str, what: str) -> str:
    try:
        expression = dice.parse(typed)
    except Refusal as refusal:
        raise Refusal(f"{what} cannot be {quoted(typed)}. {refusal}") from None
    if max(expression.high, -expression.low) > MAX_DAMAGE:
        raise Refusal(f"{what} cannot be {quoted(typed)}: it could pass {MAX_DAMAGE:,} points.")
    return expression.text


def same_dice(typed: str, *added: str) -> bool:
    """Whether a formula is the sum of the others, in any order: 2D6+1 is 1D6+1 and 1D6."""
    return _terms(typed) == _terms(*added)


def _terms(*formulas: str) -> Counter[tuple[bool, str]]:
    terms: Counter[tuple[bool, str]] = Counter()
    for text in formulas:
        for sign, term in [("", text)] if "(" in text else re.findall(r"([-+]?)([^-+]+)", text):
            if term.isdecimal():
                terms[False, ""] += int(sign + term)
            elif pool := re.fullmatch(r"([0-9]+)(D[0-9]+)", term):
                terms[sign == "-", pool[2]] += int(pool[1])
            else:
                terms[sign == "-", term] += 1
    return terms
