"""What is said about a weapon besides its figures: how many there are, and how well made."""

import re
from dataclasses import replace

from wergild.rules.book import Rulebook
from wergild.rules.book.arms import Weapon
from wergild.rules.gear import Item
from wergild.rules.names import one_or_many, tidy
from wergild.rules.numerals import number_words
from wergild.rules.quality import broken, middling, standard_issue
from wergild.rules.statblock.facts import Make, within
from wergild.rules.statblock.limits import MAX_SCORE

_NUMBERS = number_words(2, 8)
_COUNT = re.compile(
    rf"^([1-9][0-9]?|{'|'.join(_NUMBERS)}) ?[x×]? (?=[^\W\d_])"
    r"(?!(?:h|handed|hand(?! ax)|foot|feet|ft|inch|m|metre|meter|point|pt|lb|kg)s?\b)"
    r"|(?<=[^\W\d_])(?: [x×] ?([1-9][0-9]?)\b| ?\([x×] ?([1-9][0-9]?)\)| ?\(([2-9])\)(?=.*[0-9]))",
    re.I,
)
_BRACKETS = re.compile(r" ?\(([^()]*+)\)")
_DEMON = re.compile(r"\b(?:demon(?:ic)?(?: weapon)?|con[ :]*+([0-9]++))\b", re.I)
_BROKEN = re.compile(r"\bbroken\b", re.I)
_FILLER = re.compile(r"\b(?:of|quality)\b|[,;:]", re.I)
_MOST_LEADING = 3


def counted(part: str) -> tuple[str, int]:
    """The part without its count, as in "2 Claws" or "Claw (x2)"."""
    found = _COUNT.search(part)
    if not found:
        return part, 1
    typed = found[found.lastindex or 0].lower()
    count = int(typed) if typed.isdecimal() else _NUMBERS[typed]
    return part[: found.start()] + part[found.end() :], count


def read_make(words: str, book: Rulebook) -> Make | None:
    """Nothing, unless every word is understood."""
    rest = tidy(_FILLER.sub(" ", _BROKEN.sub("", _DEMON.sub("", words))))
    grade, demons = book.grade(rest), _DEMON.findall(words)
    if rest and not grade:
        return None
    con = next((within("A demon's CON", each, 1, MAX_SCORE) for each in demons if each), None)
    make = Make(grade.name if grade else None, bool(demons), con, bool(_BROKEN.search(words)))
    return None if make == Make() else make


def made(part: str, book: Rulebook) -> tuple[str, Make | None]:
    """The part without the words in brackets, or before its name, that tell of its make."""
    said = []
    for brackets in _BRACKETS.finditer(part):
        if read_make(brackets[1], book):
            said.append(brackets[1])
            part = part.replace(brackets[0], "", 1)
    words = part.split(" ")
    for count in range(_MOST_LEADING, 0, -1):
        lead, rest = " ".join(words[:count]), " ".join(words[count:])
        if _starts_with_weapon(rest, book) and read_make(lead, book):
            said.append(lead)
            part = rest
            break
    return part, read_make(" ".join(said), book)


def _starts_with_weapon(text: str, book: Rulebook) -> bool:
    words = re.findall(r"[\w'-]++", text)[:_MOST_LEADING]
    names = (" ".join(words[: count + 1]) for count in range(len(words)))
    return any(one_or_many(book.weapon, name) for name in names)


def as_made(weapon: Weapon, make: Make | None, book: Rulebook) -> Item:
    make = make or Make()
    grade = book.grade(book.combat.magic_grade if make.demon else make.grade or "")
    item = middling(weapon, grade, book) if grade else standard_issue(weapon, book)
    item = replace(item, demon_con=make.demon_con)
    return broken(item) if make.broken else item
