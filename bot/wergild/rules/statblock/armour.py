"""Reading what a character wears, or what hide a creature has."""

import re

from wergild.rules.book import Rulebook
from wergild.rules.book.arms import Armour
from wergild.rules.names import MAX_NAME, either, fold, tidy
from wergild.rules.statblock.facts import Fact, Label, Unread, Words, Worn
from wergild.rules.statblock.figures import BLANK, FORMULA, formula, same_dice

_STOPS = re.compile(rf"(?<![\w.])({FORMULA}|[0-9]++)(?:[ -]?(points?|pts?)\b\.?)?(?![\w%])", re.I)
_NATURAL = re.compile(
    r"\b(?:hide|skin|fur|pelt|scales|shell|chitin|carapace|feathers|blubber|bark|natural)\b", re.I
)
_WORD = re.compile(r"\barmou?r\b", re.I)
_FILLER = re.compile(r"[(),;:]|(?<!\w)-|^(?:wears|wearing) |\b(?:of|stops|worn)\b", re.I)


def is_armour(text: str, book: Rulebook) -> bool:
    """Whether an unlabelled part of a line is about armour. "Hide 40" is a skill."""
    name, stops = _parted(text)
    measured = bool(stops and (stops[2] or not stops[1].isdecimal()))
    if "%" in text or (stops and not measured and not _WORD.search(text)):
        return False
    ends_in_armour = bool(_WORD.fullmatch(name.rpartition(" ")[2]))
    return bool(ends_in_armour or _listed(name, book) or (measured and _NATURAL.search(name)))


def read_armour(text: str, book: Rulebook) -> list[Fact]:
    if re.fullmatch(f"{BLANK}|none|nil|no|no armou?r|0|", text.rstrip("."), re.I):
        return []
    name, found = _parted(text)
    if re.search(r"[^\w '’/-]|\d", name) or len(name) > MAX_NAME:
        return [Unread(text, "give one armour, as in “leather” or “bone armour 1D6”")]
    listed = _listed(name, book)
    kind = fold(_WORD.sub("", name))
    near = [armour for armour in book.armours if kind and f" {kind} " in f" {fold(armour.name)} "]
    if not found:
        hint = f"say {either([a.name for a in near])}" if near else "add what it stops, as in 1D6-1"
        return [Worn(listed) if listed else Unread(text, f"no list has this armour: {hint}")]
    stops = formula(found[1], "Armour")
    if not listed and (_NATURAL.search(name) or (not kind and stops.isdecimal())):
        return [Words(Label.HIDE, stops)]
    if stops.isdecimal() and not (listed or found[2] or _WORD.search(text)) and " " in name:
        return [Unread(text, "put the armour on a line of its own")]
    for armour in [listed] if listed else near:
        if same_dice(stops, armour.stops):
            return [Worn(armour)]
    # The rulebook's name is kept for the rulebook's dice.
    name = f"{listed.name} ({stops})" if listed else name if kind else Label.ARMOUR.value
    return [Worn(Armour(name=(name[0].upper() + name[1:])[:MAX_NAME], stops=stops))]


def _parted(text: str) -> tuple[str, re.Match[str] | None]:
    stops = _STOPS.search(text)
    name = text[: stops.start()] + " " + text[stops.end() :] if stops else text
    return tidy(_FILLER.sub(" ", name)).rstrip(" ."), stops


def _listed(name: str, book: Rulebook) -> Armour | None:
    return book.armour(name) or book.armour(_WORD.sub("", name))
