"""Everything on a sheet that can be rolled by name."""

from dataclasses import dataclass

from wergild.rules.book import Rulebook
from wergild.rules.book.arms import Mode
from wergild.rules.chances import skill_chance
from wergild.rules.character import Character, Tick
from wergild.rules.combat.arms import arms, attack_chance, parry_chance
from wergild.rules.names import fold, pick, tidy
from wergild.rules.refusal import Refusal


@dataclass(frozen=True)
class Talent:
    """A skill, or a weapon's attack or parry. A success earns its `tick`, if it has one."""

    name: str
    chance: int
    tick: Tick | None
    aliases: tuple[str, ...] = ()


def talents(character: Character, modifier: int, book: Rulebook) -> list[Talent]:
    """The sheet's own skills first, then weapons, then what anyone can try untrained."""
    found = [_skill(name, character, modifier, book) for name in character.sheet.skills]
    for arm in arms(character, book):
        usual = arm.use == arm.weapon.uses[0]
        names = (arm.label, *(arm.weapon.names() if usual else ()))
        chance = attack_chance(character, arm, book, modifier)
        aliases = (*names, *(f"{name} attack" for name in names))
        found.append(Talent(f"{arm.label} attack", chance, arm.tick(), aliases))
        if arm.mode in (Mode.MELEE, Mode.NATURAL):
            chance = parry_chance(character, arm, book, modifier)
            aliases = tuple(f"{name} parry" for name in names)
            found.append(Talent(f"{arm.label} parry", chance, arm.tick(parry=True), aliases))
    found += [_skill(s.name, character, modifier, book) for s in book.skills if not s.words]
    distinct: dict[str, Talent] = {}
    for talent in found:
        distinct.setdefault(fold(talent.name), talent)
    return list(distinct.values())


def talent_named(typed: str, character: Character, modifier: int, book: Rulebook) -> Talent:
    known = talents(character, modifier, book)
    try:
        return pick(typed, known, lambda talent: (talent.name, *talent.aliases), "skill")
    except Refusal as refusal:
        partial = any(fold(talent.name).startswith(fold(typed)) for talent in known)
        if book.skill(typed) and not partial:
            return _skill(tidy(typed), character, modifier, book)
        raise Refusal(f"{refusal} You can also roll dice (2D6) or a chance (45%).") from None


def _skill(name: str, character: Character, modifier: int, book: Rulebook) -> Talent:
    entry = book.skill(name)
    tick = None if entry and not entry.ticks else Tick(name)
    aliases = entry.aliases if entry and entry.name == name else ()
    return Talent(name, skill_chance(character, name, book, modifier), tick, aliases)
