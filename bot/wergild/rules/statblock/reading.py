"""Going down a stat block line by line, and gathering what each one says."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from wergild.rules.book import Rulebook
from wergild.rules.book.arms import Mode
from wergild.rules.book.rows import Attribute
from wergild.rules.names import either, valid_name
from wergild.rules.refusal import Refusal
from wergild.rules.statblock import labels, tables
from wergild.rules.statblock.armour import read_armour
from wergild.rules.statblock.entries import Setting, parts, read_entries, read_money
from wergild.rules.statblock.facts import Armed, Fact, Label, Score, Skilled, Unread, Words, quoted
from wergild.rules.statblock.figures import FIXED, formula, percent, read_figures
from wergild.rules.statblock.lines import MAX_LINE, Line, lines
from wergild.rules.statblock.weapons import armed
from wergild.rules.statblock.wrapping import unwrapped

MAX_FACTS = 2_000
MAX_INTERPRETED = 50_000

# Quotes keep a value from being interpreted, so that any sheet can be written and read back.
_EXACT = re.compile(
    rf'([A-Za-z ]{{1,20}}+): "((?:[^"]|"")*+)"(?: \(({"|".join(Mode)})\))?((?: .*)?)'
)
_NOTE = re.compile(r" *+(?:notes?|description|background) ?:(?![*_])", re.I)
_HEADED = re.compile(r"([^:]{1,20}+)(?::|$)")
_CHANCE = re.compile(r"[0-9] ?%|[0-9]/[0-9]|^\w++ [0-9]++$")
_LISTS = (Label.SKILL, Label.WEAPON, Label.WEAPON_SKILL, Label.GEAR, Label.ATTRIBUTES)
_NO_NAME = re.compile(
    r"^(?:an?|the) |\.$|\b(?:sheets?|stat ?blocks?|stats|npcs|characters?|exported|chapter)\b"
    r"|^(?:attributes|characteristics)\b",
    re.I,
)


def read_facts(text: str, book: Rulebook) -> list[Fact]:
    reader = _Reader(book)
    for line in unwrapped(lines(text), book):
        reader.read(line)
        if len(reader.facts) + len(reader.titles) > MAX_FACTS:
            raise Refusal(f"A stat block can have at most {MAX_FACTS:,} entries. Shorten it.")
    return [*reader.opening(), *reader.facts]


class _Reader:
    """Lines before the first sure fact are `titles`: any of them might be the name."""

    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.facts: list[Fact] = []
        self.titles: list[tuple[str, list[Fact]]] = []
        self.interpreted = 0
        self.heading: Label | None = None
        self.after_note = False
        self.scores: list[str] | None = None
        self.table: tables.WeaponTable | None = None

    def read(self, line: Line) -> None:
        if exact := self._exact(line.raw.strip()):
            self.facts += exact
        elif (note := _NOTE.match(line.raw)) and line.raw[note.end() :].strip():
            self.facts.append(Words(Label.NOTES, line.raw[note.end() :].strip()))
            self.after_note = True
        elif len(line.raw) > MAX_LINE:
            self.facts.append(Unread(line.raw, f"a line can have {MAX_LINE:,} characters at most"))
        else:
            self._interpret(line)

    def _interpret(self, line: Line) -> None:
        self.interpreted += len(line.flat)
        if self.interpreted > MAX_INTERPRETED:
            raise Refusal(
                f"A stat block can have at most {MAX_INTERPRETED:,} characters outside its "
                "“Notes:” lines. Send one character at a time."
            )
        if self.scores:
            row, self.scores = tables.score_row(self.scores, line), None
            self.facts += self._labelled(row)
        elif scores := tables.score_header(line):
            self.scores = scores
        elif table := tables.weapon_header(line):
            self.table, self.heading = table, None
        elif tables.heads_pairs(line):
            self.table = None
        elif prose := self._prose(line.flat):
            self.facts += prose
        else:
            self._read_row(line)

    def _prose(self, text: str) -> list[Fact]:
        """Notes run on until a label, or a line that is wholly understood as something else."""
        headed, under_notes = _HEADED.match(text), self.heading is Label.NOTES
        if not (under_notes or self.after_note):
            return []
        facts: list[Fact] = [Unread(text, "")]
        with suppress(Refusal):
            trial = _Reader(self.book)
            trial.facts, trial.table = [Words(Label.NOTES, "")], self.table
            trial.heading = None if under_notes else self.heading
            trial._read_row(Line(text, text))
            facts = trial.facts[1:]
        doubtful = any(isinstance(fact, Skilled) and fact.doubtful for fact in facts)
        unread = any(isinstance(fact, Unread) for fact in facts)
        labelled = headed and labels.label_named(headed[1])
        scored = sum(isinstance(fact, Score) for fact in facts) > 1
        figured = any(
            isinstance(fact, Armed) or (isinstance(fact, Skilled) and not fact.doubtful)
            for fact in facts
        ) and bool(re.search("[0-9]", text))
        if labelled or scored or figured or not (unread or (doubtful and under_notes)):
            self.after_note, self.heading = False, None if under_notes else self.heading
            return []
        note = Words(Label.NOTES, text)
        if _CHANCE.search(text) or not unread or (not under_notes and re.search("[0-9]", text)):
            return [note, Unread(text, "kept as a note: put “Notes:” or “Skills:” before it")]
        return [note]

    def opening(self) -> Iterator[Fact]:
        """The name among the titles, if no label gave one, and whatever the others say."""
        named = any(isinstance(f, Words) and f.label is Label.NAME for f in self.facts)
        texts = [] if named else [text for text, _ in self.titles]
        likely = [t for t in texts if not _NO_NAME.search(labels.read_name(t)[0].value)] or texts
        if len(likely) > 1:
            raise Refusal(
                f"The name could be {either([quoted(text) for text in likely], most=4)}. "
                "Put “Name:” before the right one."
            )
        for text, facts in self.titles:
            if text in likely:
                yield from labels.read_name(text)
            elif any(isinstance(fact, Skilled) for fact in facts) and not named:
                yield Unread(text, "taken for a title")
            else:
                yield from facts
        if self.scores:
            yield Unread(" ".join(self.scores), "there is no row of numbers under it")

    def _read_row(self, line: Line) -> None:
        if self.table:
            row, extras = self.table.row(line)
            weapons = list(read_entries(row, Setting(self.book, Label.WEAPON, self.table.order)))
            unlabelled = next(labels.segments(row)) == (None, row)
            if unlabelled and any(self._in_table(fact, line) for fact in weapons):
                self.facts += [*weapons, *extras]
                return
        self.facts += self._labelled(line.flat)

    def _in_table(self, fact: Fact, line: Line) -> bool:
        """Under a table, "Gambling 30%" is still a skill."""
        return isinstance(fact, Armed) and (
            bool(fact.damage or self.book.weapon(fact.name))
            or None not in (fact.attack, fact.parry)
            or len(line.cells) > 2
        )

    def _labelled(self, text: str) -> Iterator[Fact]:
        for label, value in labels.segments(text):
            if label is None:
                yield from self._unlabelled(value)
                continue
            alone = isinstance(label, Label) and not value and not labels.numbered(label)
            self.heading = Label(label) if alone else None
            if value:
                yield from self._value(label, value)

    def _unlabelled(self, text: str) -> list[Fact]:
        if self.heading:
            facts = list(self._value(self.heading, text))
            if self.heading not in _LISTS:
                self.heading = None
            return facts
        facts = list(read_entries(text, Setting(self.book)))
        unsure = all(
            isinstance(f, Unread) or (isinstance(f, Skilled) and f.doubtful) for f in facts
        )
        if self.facts and unsure and any(isinstance(fact, Unread) for fact in facts[:-1]):
            return [Unread(text, "it has no percentage, and reads as prose")]
        if self.facts or not facts or not (unsure or not re.search("[0-9]", text)):
            return facts
        self.titles.append((text, facts))
        return []

    def _value(self, label: Attribute | Label, text: str) -> Iterator[Fact]:
        setting = Setting(self.book, label if isinstance(label, Label) else None)
        if isinstance(label, Attribute) or labels.numbered(label):
            facts, rest = labels.read_number(label, text)
            yield from facts
            yield from read_entries(rest, setting)
        elif label is Label.NOTES:
            yield Words(label, text)
        elif label in _LISTS:
            yield from read_entries(text, setting)
        elif label is Label.MONEY:
            yield from _whole_or_parts(read_money(text, self.book), text, setting)
        elif label is Label.BOUNTY:
            yield from read_money(text, self.book, label)
        elif label in (Label.ARMOUR, Label.HIDE):
            worn = f"natural {text}" if label is Label.HIDE else text
            yield from _whole_or_parts(read_armour(worn, self.book), worn, setting)
        else:
            yield from labels.read_words(label, text)

    def _exact(self, raw: str) -> list[Fact]:
        found = _EXACT.fullmatch(raw)
        label = labels.label_named(found[1]) if found else None
        if not found or not isinstance(label, Label) or len(found[4]) > MAX_LINE:
            return []
        text, mode, rest = found[2].replace('""', '"'), found[3], found[4]
        if label in (Label.DAMAGE_BONUS, Label.HIDE) and re.fullmatch(f"(?: {FIXED})?", rest):
            return [Words(label, formula(text, label), bool(rest))]
        if label in (Label.NAME, Label.NATION, Label.CLASS, Label.INJURY, Label.NOTES):
            return [] if rest or mode else [Words(label, text)]
        if label is Label.SKILL and not mode and re.fullmatch(" -?[0-9]+", rest):
            return [Skilled(valid_name(text), percent(text, rest.strip()))]
        figures, end = read_figures(rest)
        if label is Label.WEAPON_SKILL and mode and end == len(rest):
            entry = armed(valid_name(text), Mode(mode), figures, (), shield=False)
            return [replace(entry, owned=False)] if entry else []
        return []


def _whole_or_parts(whole: list[Fact], text: str, setting: Setting) -> Iterator[Fact]:
    """The whole value, or failing that its parts, as in "3 LG, a dagger"."""
    pieces = parts(text)
    if len(pieces) < 2 or not any(isinstance(fact, Unread) for fact in whole):
        yield from whole
    elif setting.heading is Label.MONEY:
        yield from read_entries(text, setting)
    else:
        yield from read_armour(pieces[0], setting.book)
        yield from read_entries("; ".join(pieces[1:]), setting)
