"""Mending a list of skills that a page's margin has broken in the middle of an entry."""

import re
from collections.abc import Iterable

from wergild.rules.book import Rulebook
from wergild.rules.statblock.lines import MAX_LINE, Line

_CUT = re.compile(r"%[,;] ([^\W\d_][^\d,;:%]*+)$")
_REST = re.compile(r"([^\d,;:%]*+)[0-9]++ ?%")


def unwrapped(lines: Iterable[Line], book: Rulebook) -> list[Line]:
    whole: list[Line] = []
    for line in lines:
        if whole and _runs_on(whole[-1], line, book):
            last = whole.pop()
            whole.append(Line(f"{last.raw} {line.raw}", f"{last.text} {line.text}"))
        else:
            whole.append(line)
    return whole


def _runs_on(last: Line, line: Line, book: Rulebook) -> bool:
    cut, rest = _CUT.search(last.flat), _REST.match(line.flat)
    if not (cut and rest) or len(last.raw) + len(line.raw) >= MAX_LINE:
        return False
    name = f"{cut[1]} {rest[1]}".strip()
    return not rest[1] or (not book.ware(cut[1]) and bool(book.skill(name) or book.weapon(name)))
