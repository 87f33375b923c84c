"""A table as a spreadsheet saves it: under any title, with any of several delimiters."""

import csv
from collections.abc import Callable, Iterable
from typing import NamedTuple

TOTALS = ("total", "totals", "grand total", "sum")
"""What people call a row that only adds up the others."""

_MOST_IN_HEADER = 20_000


class Header(NamedTuple):
    lines_above: int
    delimiter: str
    cells: list[str]


def find_header(
    lines: Iterable[str], delimiters: str, is_header: Callable[[list[str]], bool]
) -> Header | None:
    for at, line in enumerate(lines):
        for delimiter in delimiters:
            rows = csv.reader([line[:_MOST_IN_HEADER]], delimiter=delimiter, skipinitialspace=True)
            if is_header(cells := next(rows, [])):
                return Header(at, delimiter, cells)
    return None
