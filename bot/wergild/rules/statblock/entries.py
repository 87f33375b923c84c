"""Reading a run of skills, weapons, armour and money that no label tells apart."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from wergild.rules.book import Rulebook
from wergild.rules.book.arms import Mode
from wergild.rules.book.skills import Category
from wergild.rules.money import parse_hoard
from wergild.rules.names import MAX_NAME, fold
from wergild.rules.refusal import Refusal
from wergild.rules.statblock.armour import is_armour, read_armour
from wergild.rules.statblock.equipment import read_equipment
from wergild.rules.statblock.facts import Armed, Fact, Label, Skilled, Unread, Words
from wergild.rules.statblock.figures import (
    BLANK,
    COLUMN,
    Column,
    Figure,
    percent,
    read_figures,
)
from wergild.rules.statblock.remarks import counted, made, read_make
from wergild.rules.statblock.weapons import armed, identify

_MOST_WORDS = 4
_LETTERS = r"[^\W\d_]++"
_WORD = rf"(?!{COLUMN}[ :.%/=-]*+(?:[0-9{{]|{COLUMN})|[ap][: ]{{0,2}}[0-9]|[dw][0-9]|n/a\b)"
_NAME = re.compile(
    rf"(?:[12]h )?{_LETTERS}"
    rf"(?:(?:[ '’/&-]|: | & ){_WORD}{_LETTERS}| ?\({_WORD}[^\W\d_][^()%]*+\)| x[0-9]\b)*+",
    re.I,
)
# A comma parts two entries unless it is in brackets or in a number.
_PART = re.compile(r"(?:\([^()]*+\)|[0-9],(?=[0-9])|\.(?! )|[^,;.])++")
_BETWEEN = re.compile(r"(?:[ .)\]/&]|and )*+", re.I)
_QUALIFIER = re.compile(rf" ?\((?!(?:{'|'.join(Mode)})\))[^()]*+\)", re.I)
_THROWN = re.compile(r"thrown[ :]*+[0-9]", re.I)
_REMARK = re.compile(
    r"\)? ?\([^\W\d_][^()]*+\)\.?| (?:range )?[0-9]++ ?m\.?| ?(?:\+|plus ) ?[a-z ]{4,}+\)?\.?", re.I
)
_HAS = re.compile(r"^(?:has|carries|carrying|and) (?=[0-9])", re.I)
_NO_SKILL = re.compile(
    r"(?:move|mov|movement|speed|height|weight|level|page|elan|xp|mp|magic points|app|edu|range"
    rf"|major wounds?(?: level)?|total|damage|{'|'.join(Category)}|.*\bbonus|.* x|thrown)",
    re.I,
)


@dataclass(frozen=True)
class Setting:
    """What the lines above have said: the heading in force, and a table's columns."""

    book: Rulebook
    heading: Label | None = None
    order: tuple[Column, ...] = ()


def parts(text: str) -> list[str]:
    return [part.strip() for part in _PART.findall(text) if re.search(r"\w", part)]


def read_entries(text: str, setting: Setting) -> Iterator[Fact]:
    for part in _joined(parts(text), setting.book):
        if _is_money(money := _HAS.sub("", part), setting.book):
            yield from read_money(money, setting.book)
        elif is_armour(part, setting.book):
            yield from read_armour(part, setting.book)
        else:
            yield from _remarked(part, setting) or _plain(part, setting)


def _plain(part: str, setting: Setting) -> list[Fact]:
    facts = _read_part(part, setting)
    if setting.heading is Label.GEAR and all(isinstance(fact, Unread) for fact in facts):
        return read_equipment(part, setting.book) or facts
    return facts


def _remarked(part: str, setting: Setting) -> list[Fact]:
    """One weapon with its count and its make, or nothing if the part is not that."""
    bare, count = counted(re.sub(r"(?i)^(?:and )?an? ", "", part))
    bare, make = made(bare, setting.book)
    if bare == part or not bare:
        return []
    arm, *rest = _read_part(bare, setting)
    if not isinstance(arm, Armed) or not all(isinstance(fact, Unread) for fact in rest):
        return []
    if not arm.owned or (make and arm.mode is Mode.NATURAL):
        return []
    if arm.mode is Mode.NATURAL and count > 1:
        # House ruling: a turn is one attack, however many claws there are.
        return [arm, Words(Label.NOTES, f"{arm.name} ×{count}"), *rest]
    if make and make.demon and make.demon_con is None:
        rest.append(Unread(part, "read as magic: a demon needs its CON, as in “(demon, CON 45)”"))
    return [replace(arm, count=count, make=make), *rest]


def read_money(text: str, book: Rulebook, label: Label = Label.MONEY) -> list[Fact]:
    if re.fullmatch(f"{BLANK}|none|nil|nothing|", text.rstrip("."), re.I):
        return []
    try:
        return [Words(label, parse_hoard(text, book, zero=True).text)]
    except Refusal as refusal:
        return [Unread(text, str(refusal))]


def _is_money(part: str, book: Rulebook) -> bool:
    """A number, and last of all a word that is or is part of the name of a coin."""
    last = re.search(r"(?<![a-z])([a-z]{2,}+)\W*+$", fold(part))
    return bool(last and re.match(r"\(?[dD]?[0-9]", part) and _names_coin(last[1], book))


def _names_coin(word: str, book: Rulebook) -> bool:
    single = fold(word).removesuffix("s")
    return bool(book.coin(word)) or any(single in fold(c.title).split() for c in book.coins)


def _joined(pieces: list[str], book: Rulebook) -> list[str]:
    """With the figures, or the "thrown", that a comma has cut off put back on their name."""
    groups: list[list[str]] = []
    for piece in pieces:
        figures, end = read_figures(piece)
        last = groups[-1][0] if groups else ""
        name = _NAME.match(counted(last)[0])
        if name and figures and (_BETWEEN.fullmatch(piece, end) or _is_damage(piece, end)):
            groups[-1].append(piece)
        elif name and book.weapon(name[0]) and read_make(piece, book):
            groups[-1][-1] += f" ({piece})"
        elif name and book.weapon(name[0]) and _THROWN.match(piece):
            groups.append([f"{name[0]} {piece}"])
        else:
            groups.append([piece])
    return [", ".join(group) for group in groups]


def _is_damage(piece: str, end: int) -> bool:
    """As in "1D6 + poison"."""
    return bool(re.search("[dD][0-9]", piece[:end]) and _REMARK.fullmatch(piece, end))


def _read_part(part: str, setting: Setting) -> list[Fact]:
    """All of it or none: half-understood words are how a wrong figure gets onto a sheet."""
    facts: list[Fact] = []
    at = 0
    while at < len(part):
        name = _NAME.match(part, at)
        figures, end = read_figures(part, name.end()) if name else ([], at)
        if not name or len(name[0]) > MAX_NAME or (at and not figures):
            return [Unread(part, "write a skill as “Dodge 40” and a weapon as “Spear 60/50”")]
        entry = _read_entry(name[0], figures, setting)
        if isinstance(entry, str):
            return [Unread(part, entry)]
        facts += entry
        if figures and _REMARK.fullmatch(part, end):
            return [
                *facts,
                Unread(
                    part[end:].removesuffix(")" * ("(" not in part[end:])),
                    f"{name[0]} was read without this",
                ),
            ]
        gap = _BETWEEN.match(part, end)
        at = gap.end() if gap else end
    return facts


def _read_entry(typed: str, figures: list[Figure], setting: Setting) -> list[Fact] | str:
    """The facts, or the reason that there are none."""
    book = setting.book
    name, weapon, mode = identify(typed, book)
    remarks: list[Fact] = []
    if not weapon and (base := identify(_QUALIFIER.sub("", typed), book))[1]:
        name, weapon, mode = base[0], base[1], base[2]
        remarks.append(Unread(typed, f"read as a plain {name}"))
    skill = None if weapon else book.skill(typed)
    filled = [figure for figure in figures if figure.value is not None]
    if not weapon and not skill and (":" in typed or _NO_SKILL.fullmatch(typed)):
        return "a sheet has no place for this, or works it out itself"
    if not weapon and not skill and _names_coin(typed, book):
        return "write money as “300 LB”"
    if not weapon and not filled and setting.heading is not Label.WEAPON_SKILL:
        return "it has no percentage, and is no weapon or armour in the lists"
    lone = filled[0] if len(filled) == 1 and not any(f.paired for f in figures) else None
    if lone and isinstance(lone.value, str) and not weapon:
        fights = setting.heading in (Label.WEAPON, Label.WEAPON_SKILL) or mode or lone.column
        if skill or setting.heading is Label.SKILL or not fights:
            sure = bool(skill or lone.percent or setting.heading is Label.SKILL)
            wordy = len(typed.split()) > _MOST_WORDS and not skill
            if wordy or (not sure and setting.heading in (Label.GEAR, Label.MONEY)):
                return "it does not look like a skill"
            return [Skilled(book.skill_name(typed), percent(typed, lone.value), not sure)]
    if skill and not mode:
        return "a skill takes one percentage"
    shield = weapon.shield if weapon else "shield" in fold(name)
    entry = armed(name, mode or Mode.MELEE, figures, setting.order, shield=shield)
    if entry is None:
        return "a weapon takes an attack, a parry and damage, as in “Spear 60/50 1D6+1”"
    return [replace(entry, owned=setting.heading is not Label.WEAPON_SKILL), *remarks]
