"""Telling a weapon by its name, and which of its figures is attack, parry and damage."""

import re

from wergild.rules.book import Rulebook
from wergild.rules.book.arms import Mode, Weapon
from wergild.rules.names import fold, one_or_many, tidy
from wergild.rules.statblock.facts import Armed, Damage
from wergild.rules.statblock.figures import Column, Figure, formula, percent

_TAGS = {mode.value: mode for mode in Mode} | {"throw": Mode.THROWN, "hand": Mode.MELEE}
_TAG = re.compile(rf"\(({'|'.join(_TAGS)})\)|^(thrown?) | (thrown?)$", re.I)
_KINDS = {
    Mode.THROWN: r"^throwing |\b(?:dart|bola|shuriken)s?$",
    Mode.SHOT: r"(?:bow|sling|blowgun|blowpipe)s?$",
    Mode.MELEE: r"(?:sword|\bax|axe|mace|spear|shield|hammer|knife|dagger|lance|flail|club)s?$",
    Mode.NATURAL: r"\b(?:bite|claw|talon|beak|peck|horn|gore|tusk|tail|sting|stinger|tentacle|hoof"
    r"|hooves|trample|stomp|paw|fang|jaw|pincer|wing|slam|crush|constrict|hug|maul(?=ing)|rake"
    r"|swipe|spit|breath|touch|grapple|kick|punch|butt|fist|mandible|leg)s?\b",
}


def identify(typed: str, book: Rulebook) -> tuple[str, Weapon | None, Mode | None]:
    """The name without its tag, the rulebook's entry, and the mode if anything tells it."""
    tag = None if book.weapon(typed) else _TAG.search(typed)
    name = tidy(typed.replace(tag[0], " ")) if tag else typed
    weapon = one_or_many(book.weapon, fold(name))
    if tag:
        mode = _TAGS.get(fold(tag[1] or tag[2] or tag[3]))
    elif weapon:
        mode = weapon.uses[0].mode
    else:
        bare = fold(name.partition(" (")[0])
        mode = next((mode for mode, words in _KINDS.items() if re.search(words, bare)), None)
    return weapon.name if weapon else name, weapon, mode


def armed(
    name: str, mode: Mode, figures: list[Figure], order: tuple[Column, ...], *, shield: bool
) -> Armed | None:
    """Nothing if the figures are more than one attack, one parry and one damage."""
    placed: dict[Column, str | Damage | None] = {}
    for column, figure in _placed(figures, order, mode, shield=shield):
        if column is None or column in placed:
            return None
        placed[column] = figure.value
    attack, parry, damage = (placed.get(column) for column in Column)
    if isinstance(attack, Damage) or isinstance(parry, Damage):
        return None
    return Armed(
        name,
        mode,
        None if attack is None else percent(f"{name} attack", attack),
        None if parry is None else percent(f"{name} parry", parry),
        Damage(formula(damage, "Damage")) if isinstance(damage, str) else damage,
        trained=bool(figures),
    )


def _placed(
    figures: list[Figure], order: tuple[Column, ...], mode: Mode, *, shield: bool
) -> list[tuple[Column | None, Figure]]:
    if len(figures) == len(order) and all(map(_fits, figures, order)):
        return list(zip(order, figures, strict=True))
    placed: list[tuple[Column | None, Figure]] = []
    loose: list[Figure] = []
    for at, figure in enumerate(figures):
        in_pair = figure.paired or any(later.paired for later in figures[at + 1 : at + 2])
        if figure.column or isinstance(figure.value, Damage):
            placed.append((figure.column or Column.DAMAGE, figure))
        elif figure.value is not None or in_pair:
            loose.append(figure)
    taken = [column for column, _ in placed]
    free = [c for c in dict.fromkeys((*order, *Column)) if c not in (*taken, Column.DAMAGE)]
    if len(loose) == 1 and len(free) == 2:
        free = [_alone(figures.index(loose[0]), figures, order, mode, shield=shield)]
    return placed + [(free[at] if at < len(free) else None, f) for at, f in enumerate(loose)]


def _fits(figure: Figure, column: Column) -> bool:
    if figure.column:
        return figure.column is column
    return not figure.percent if column is Column.DAMAGE else not isinstance(figure.value, Damage)


def _alone(
    at: int, figures: list[Figure], order: tuple[Column, ...], mode: Mode, *, shield: bool
) -> Column:
    """The column of a weapon's only percentage."""
    if mode is not Mode.MELEE:
        return Column.ATTACK
    dice_at = [each for each, figure in enumerate(figures) if isinstance(figure.value, Damage)]
    if dice_at and order[1:2] == (Column.DAMAGE,) and len(order) == len(Column):
        return order[0] if at < dice_at[0] else order[-1]
    # House ruling: a shield is carried to parry with.
    return Column.PARRY if shield else Column.ATTACK
