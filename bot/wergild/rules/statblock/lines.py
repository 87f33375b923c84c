"""A pasted or uploaded text as lines, rid of Markdown and typography."""

import re
import unicodedata
from dataclasses import dataclass

from wergild.rules.names import tidy
from wergild.rules.refusal import Refusal
from wergild.rules.statblock.limits import oversized
from wergild.rules.typography import DASHES, FULL_WIDTH

MAX_LINES = 2_000
MAX_LINE = 2_000

_TYPOGRAPHY: dict[int, int | None] = {
    **FULL_WIDTH,
    **DASHES,
    **str.maketrans("│┃•·", "||||", "\u00ad\u200b\u200e\u200f\u2060\ufeff"),
}
# A star between two numbers multiplies; any other is emphasis.
_MARKUP = re.compile(
    r"(?<![0-9])\*|\*(?![0-9])|(?<![^\W_])_|_(?![^\W_])|[`\\]|\[/?(?:[biu]|code|quote|\*)\]", re.I
)
_BULLET = re.compile(r"^ *+(?:(?:[>#]++|[-+](?![0-9])|[0-9]{1,2}[.)](?= )) *+)++")
# Discord's ansi code blocks colour their text as a terminal does.
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}+m")
_FENCE = re.compile(r"^\s*+```[a-z]*+\s*+$")


@dataclass(frozen=True)
class Line:
    """`text` keeps the spacing and the cell borders of `raw`."""

    raw: str
    text: str

    @property
    def flat(self) -> str:
        """With a semicolon for each border."""
        return tidy(re.sub(r"[|\t]", "; ", self.text)).strip(" ;,")

    @property
    def bordered(self) -> bool:
        return "|" in self.text or "\t" in self.text.strip()

    @property
    def cells(self) -> list[str]:
        """Between the clearest borders that the line has."""
        text = self.text.strip()
        if "|" in text:
            return [tidy(cell) for cell in text.removeprefix("|").removesuffix("|").split("|")]
        border = next((mark for mark in ("\t", ";", ",") if mark in text), r" {2,}")
        return [tidy(cell) for cell in re.split(border, text)]


def lines(text: str) -> list[Line]:
    """Every line with something to read: no blank rows, rules or code fences."""
    if oversized(text):
        raise Refusal("A stat block can be at most 1 MB. Send one character at a time.")
    text = _COLOUR.sub("", text.removeprefix("\ufeff"))
    filled = [raw for raw in text.splitlines() if raw.strip()]
    if len(filled) > MAX_LINES:
        raise Refusal(f"A stat block can have at most {MAX_LINES:,} lines. Send one character.")
    return [
        Line(raw, _clean(raw[:MAX_LINE]))
        for raw in filled
        if any(sign.isalnum() for sign in raw) and not _FENCE.match(raw)
    ]


def _clean(raw: str) -> str:
    text = unicodedata.normalize("NFC", raw).translate(_TYPOGRAPHY)
    return _BULLET.sub("", _MARKUP.sub("", re.sub(r"[^\S\t]", " ", text)))
