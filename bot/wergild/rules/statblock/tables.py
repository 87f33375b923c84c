"""Header rows, and what they make of the rows beneath them."""

import re
from dataclasses import dataclass

from wergild.rules.names import fold
from wergild.rules.refusal import Refusal
from wergild.rules.statblock.facts import Unread, quoted
from wergild.rules.statblock.figures import BLANK, COLUMNS, Column
from wergild.rules.statblock.labels import label_named, numbered
from wergild.rules.statblock.lines import Line

_WEAPON = {"weapon", "weapons", "name"}
_EXTRA = {"range", "notes", "hands", "length", "hp", "sr", "enc", "cost", "skill", "chance"}
_PAIRS = re.compile(
    r"(?:(?:skill|attribute|characteristic|stat|field)s?\W++(?:value|score|chance|percent)?\W*+)++"
)
_SPACED_CELL = re.compile(r"\S++(?: \S++)*+")


def heads_pairs(line: Line) -> bool:
    """A header such as "Skill | Chance", over rows that explain themselves."""
    return len(line.cells) > 1 and bool(_PAIRS.fullmatch(fold(line.flat) + " "))


def score_header(line: Line) -> list[str] | None:
    """The labels of a row such as "STR CON SIZ"."""
    for cells in (line.cells, re.split(r"[ ,;/]+", line.flat)):
        names = [cell.strip(":") for cell in cells if cell]
        labels = [label_named(name) for name in names]
        if all(labels) and sum(map(numbered, labels)) > 1:
            return names
    return None


def score_row(header: list[str], line: Line) -> str:
    """The row under a header of attributes, with each value labelled."""
    for cells in (line.cells, re.split(r"[ ,;/]+", line.flat)):
        if len(cells) == len(header):
            pairs = zip(header, cells, strict=True)
            return "; ".join(f"{label}: {cell}" for label, cell in pairs if cell)
    raise Refusal(
        f"The row {quoted(line.raw)} does not have one value for each of {' '.join(header)}. "
        "Put a - for any that is missing."
    )


@dataclass(frozen=True)
class WeaponTable:
    header: Line
    order: tuple[Column, ...]

    def row(self, line: Line) -> tuple[str, list[Unread]]:
        """The row with its figures labelled, if its cells show which column each is in."""
        heads, cells = self.header.cells, line.cells
        if not line.bordered and len(cells) < len(heads):
            cells = self._aligned(line)
        elif line.bordered and len(cells) > 2:
            cells += [""] * (len(heads) - len(cells))
        columns = [_columns(head) for head in heads]
        if len(cells) != len(heads) or columns[0] or any(len(each) > 1 for each in columns):
            return line.flat, []
        if not any(columns) or re.search("[0-9]%|: ", cells[0]):
            return line.flat, []
        figures, extras = [], []
        for head, column, cell in zip(heads[1:], columns[1:], cells[1:], strict=True):
            if re.fullmatch(f"{BLANK}|", cell, re.I):
                continue
            if not column:
                extras.append(Unread(f"{cells[0]} {head} {cell}", "a sheet has no such column"))
            elif not re.match(r"[-(]?[dD]?[0-9]", cell):
                extras.append(Unread(f"{cells[0]} {head} {cell}", "it is not a figure"))
            else:
                figures.append(f"{column[0]} {cell}")
        return (" ".join([cells[0], *figures]), extras) if figures else (line.flat, [])

    def _aligned(self, line: Line) -> list[str]:
        """Cells set out with spaces, if each stands squarely under one heading."""
        heads = list(_SPACED_CELL.finditer(self.header.text))
        cells = [""] * len(heads)
        for cell in _SPACED_CELL.finditer(line.text):
            under = [
                at
                for at, head in enumerate(heads)
                if head.start() < cell.end() and cell.start() < head.end()
            ]
            if len(under) != 1 or cells[under[0]]:
                return []
            cells[under[0]] = cell[0]
        return cells if cells and cells[0] else []


def weapon_header(line: Line) -> WeaponTable | None:
    words = re.findall(r"\w++", fold(line.flat))
    order = _columns(line.flat)
    known = all(word in COLUMNS or word in _WEAPON | _EXTRA for word in words)
    named = len(order) + any(word in _WEAPON for word in words)
    if named < 2 or len(set(order)) < len(order) or re.search("[0-9]", line.flat):
        return None
    return WeaponTable(line, order) if known or named > 2 else None


def _columns(text: str) -> tuple[Column, ...]:
    return tuple(COLUMNS[word] for word in re.findall(r"\w++", fold(text)) if word in COLUMNS)
