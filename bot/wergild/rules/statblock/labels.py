"""Finding the labels in a line, and reading the plain values that follow them."""

import re
from collections.abc import Iterator

from wergild.rules import dice
from wergild.rules.book.rows import Attribute
from wergild.rules.book.skills import Category
from wergild.rules.names import fold
from wergild.rules.refusal import Refusal
from wergild.rules.statblock.facts import Fact, Label, Score, Unread, Words, quoted, within
from wergild.rules.statblock.figures import BLANK, FIXED, FORMULA, formula
from wergild.rules.statblock.limits import MAX_HIT_POINTS, MAX_SCORE, PERCENTS

_SKILL_CATEGORIES = [c for c in Category if c not in (Category.ATTACK, Category.PARRY)]
_NUMBERED: dict[Attribute | Label, str] = {
    Attribute.STR: "strength",
    Attribute.CON: "constitution",
    Attribute.SIZ: "size",
    Attribute.INT: "intelligence",
    Attribute.POW: "power",
    Attribute.DEX: "dexterity",
    Attribute.CHA: "charisma, chr",
    Label.HIT_POINTS: "hp, hps, h.p, hitpoints, hit pts, hits, max hp, total hit points",
    Label.DAMAGE_BONUS: "db, dmg bonus, damage modifier, damage mod",
    Label.PERCEPTION: "",
    Label.AGE: "",
}
_WORDED: dict[Attribute | Label, str] = {
    Label.NAME: "character, character name, npc",
    Label.EPITHET: "",
    Label.HIDE: "natural armor",
    Label.ARMOUR: "armor, armour worn, armor worn",
    Label.INJURY: "injuries",
    Label.NATION: "nationality, homeland",
    Label.CLASS: "classes, occupation, profession",
    Label.SORCERER: "sorceror",
    Label.NOTES: "note, description, background",
    Label.MONEY: "treasure, cash, purse, wealth, coins, loot, wallet",
    Label.BOUNTY: "reward",
    Label.SKILL: "skills, other skills, "
    + ", ".join(f"{c}, {c} skills" for c in _SKILL_CATEGORIES),
    Label.WEAPON: "weapons, attacks, weapon skills, combat",
    Label.WEAPON_SKILL: "",
    Label.GEAR: "equipment, possessions, inventory, items",
    Label.ATTRIBUTES: "characteristics, stats",
}
_LABELS = {
    fold(name): label
    for label, others in (_NUMBERED | _WORDED).items()
    for name in (label.value, *others.split(", "))
    if name
}
_RANGES: dict[Attribute | Label, tuple[int, int]] = {
    **dict.fromkeys(Attribute, (1, MAX_SCORE)),
    Label.HIT_POINTS: (1, MAX_HIT_POINTS),
    Label.PERCEPTION: PERCENTS,
    Label.AGE: (0, 99_999),
}


def _any_of(labels: dict[Attribute | Label, str]) -> str:
    names = [name for name, label in _LABELS.items() if label in labels]
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


_NUMBERED_NAME, _WORDED_NAME = _any_of(_NUMBERED), _any_of(_WORDED)
# Not labels: the db in "1D8+db", or the Power in "Sword of Power 60/50" and "Will Power 40%".
_LABEL = re.compile(
    rf"""\([^()]*+\)
    | (?<![^\W\d]) (?<!\+) (?<!\+[ ]) (?<!\bof[ ]) (?:
        ({_NUMBERED_NAME}) [ .:=;,]*+ (?![0-9]++[ ]?%) (?=[-+0-9]|d[0-9]|n/a|none|(?<=:)$)
      | ({_WORDED_NAME}) [ ]?[:=][ ;]*+
      | (?<![^\W\d][ ]) (armou?r) [ ;]++ (?=[0-9]) )
    | ^({_WORDED_NAME}) (?:[ ]?[;,][ ;,]*+ | [ ]-[ ] | $)
    | ^(name|nation|nationality|class|(?:money|treasure|bounty)(?=[ ][0-9]))[ ]""",
    re.I | re.X,
)
_NUMBER_FIRST = re.compile(rf"([0-9]++) ?({_NUMBERED_NAME})\b[ ,;/]*+", re.I)
_SCORE = re.compile(
    rf"(?:(?P<rolled>{FORMULA})(?: ?\(|[ ;=]++)(?=[0-9]++(?:-[0-9]++)?(?![\w%]))|- |\+)?"
    rf"(?(rolled)(?P<low>[0-9]++-)?)(?P<score>-?[0-9]++(?:[.,][0-9]++)*+)(?![^\W_])\)?"
    rf"(?: ?/ ?(?P<most>[0-9]++))?(?: years?(?: old)?)?(?P<fixed> ?{FIXED})?",
    re.I,
)
_BONUS = re.compile(
    rf"(?P<dice>[-+]? ?(?:{FORMULA}|[0-9]++)(?![^\W_])|none|{BLANK})(?P<fixed> ?{FIXED})?", re.I
)


# A category's bonus is worked out from the attributes, so all that it does here is head a list.
_CATEGORY = re.compile(
    rf"""\b(?:{"|".join(_SKILL_CATEGORIES)})
    (?: (?:[ ]skills?)?(?:[ ]bonus)?[ ]?
        \((?:bonus[ :]*+[-+]?|[-+]|(?=0|[^()]*+\):))[0-9]++[ ]?%?\)(?![ ]?[,;0-9])
      | (?:[ ]skills?)?[ ]bonus[ :]*+[-+]?[0-9]++[ ]?%?
      | (?:[ ]skills?)?[ ][-+][0-9]++[ ]?%?(?=[ ]?:) )[ ]?:?""",
    re.I | re.X,
)


def label_named(text: str) -> Attribute | Label | None:
    return _LABELS.get(fold(text).strip(".: "))


def numbered(label: Attribute | Label | None) -> bool:
    return label in _NUMBERED


def segments(line: str) -> Iterator[tuple[Attribute | Label | None, str]]:
    """Each label with the text up to the next. Words in brackets are never labels."""
    if line[:1].isdecimal() and not _NUMBER_FIRST.sub("", line):
        line = _NUMBER_FIRST.sub(r"\2 \1 ", line)
    line = re.sub(r"(?i)^attack ?:(?= ?[^\W\d_])", f"{Label.WEAPON}:", line)
    line = _CATEGORY.sub(f"{Label.SKILL}:", line)
    label, start = None, 0
    for found in _LABEL.finditer(line):
        if found.lastindex and (named := label_named(found[found.lastindex])):
            text = line[start : found.start()].strip(" ,;/")
            if label or text:
                yield label, text
            label, start = named, found.end()
    yield label, line[start:].strip(" ,;")


def read_number(label: Attribute | Label, text: str) -> tuple[list[Fact], str]:
    """What follows a numbered label, and the rest of the text."""
    if label is Label.DAMAGE_BONUS and (found := _BONUS.match(text)):
        typed = found["dice"]
        bonus = formula(typed, label) if re.search("[0-9]", typed) else dice.parse("0").text
        return [Words(label, bonus, bool(found["fixed"]))], text[found.end() :]
    if re.fullmatch(f"{BLANK}|none|", text, re.I):
        return [], ""
    found = _SCORE.match(text)
    if label is Label.DAMAGE_BONUS:
        raise Refusal(f"{label} cannot be {quoted(text)}. Give dice, as in +1D6.")
    if not found or re.match(r" ?[-+x×] ?[0-9]", rest := text[found.end() :]):
        raise Refusal(f"{label} cannot be {quoted(text)}. Give one whole number, as in {label} 12.")
    fixed = bool(found["fixed"])
    score = within(label, found["score"], *_RANGES[label])
    most = within(label, found["most"], *_RANGES[label]) if found["most"] else score
    if found["low"]:
        return [Score(label, score), Unread(f"{label} {found[0]}", f"read as {score}")], rest
    if most == score:
        return [Score(label, score, fixed)], rest
    if most < score:
        raise Refusal(f"Is {label} {score} or {most}? Give one number.")
    reason = f"only the full {most} is kept, as a sheet starts unhurt"
    return [Score(label, most, fixed), Unread(f"{label} {found[0]}", reason)], rest


def read_name(text: str) -> list[Words]:
    """A name, and the epithet that follows a comma, a dash or a bracket."""
    name, *rest = re.split(r"[,;] ?| - | (?=\(.*\)$)", text.strip(" :=-"), maxsplit=1)
    epithets = [Words(Label.EPITHET, e[1:-1] if e[0] == "(" else e) for e in rest if e]
    return [Words(Label.NAME, name.strip()), *epithets]


def read_words(label: Label, text: str) -> Iterator[Fact]:
    """A name, a nation, classes, injuries or whether one is a sorcerer."""
    text = text if label is Label.NAME else text.rstrip(".")
    if not text or (label is not Label.NAME and re.fullmatch(f"{BLANK}|none", text, re.I)):
        return
    if label is Label.NAME:
        yield from read_name(text)
    elif label is Label.SORCERER:
        if fold(text) in ("yes", "y", "true"):
            yield Words(label, "yes")
        elif fold(text) not in ("no", "n", "false"):
            yield Unread(f"{label}: {text}", "say yes or no")
    elif label is Label.CLASS:
        for name in filter(None, map(str.strip, re.split(r"[,;/&]| and ", text))):
            sorcerer = label_named(name) is Label.SORCERER
            yield Words(Label.SORCERER, "yes") if sorcerer else Words(label, name.title())
    elif label is Label.INJURY:
        yield from (Words(label, each.strip()) for each in text.split(";") if each.strip())
    else:
        yield Words(label, text)
