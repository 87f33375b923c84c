"""The manual's pages, and the fenced examples in them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def text_of(page):
    """`page` is a path, or a file's name in docs/."""
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def blocks(page):
    """The language and text of each fenced block, in order."""
    return _FENCE.findall(text_of(page))


def prose(page):
    return _FENCE.sub("", text_of(page))


def example(page, language):
    [text] = [text for kind, text in blocks(page) if kind == language]
    return text


def rows(page, heading):
    """The cells of each row of the table whose first column has this heading."""
    table = re.search(rf"^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", text_of(page), re.MULTILINE)[1]
    return [line.strip("| ").split(" | ") for line in table.splitlines()]
