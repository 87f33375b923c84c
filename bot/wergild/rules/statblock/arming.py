"""What the weapons in a stat block come to: training on the sheet, and things owned."""

from collections.abc import Iterable

from wergild.rules.book import Rulebook
from wergild.rules.book.arms import Mode, Use, Weapon
from wergild.rules.gear import Item
from wergild.rules.names import fold, suggest
from wergild.rules.sheet import Sheet, Training, damage_bonus
from wergild.rules.statblock.facts import (
    Armed,
    Damage,
    Unread,
)
from wergild.rules.statblock.figures import formula, same_dice
from wergild.rules.statblock.remarks import as_made


def training_of(arm: Armed, sheet: Sheet, book: Rulebook) -> Training:
    return Training(arm.name, arm.mode, arm.attack, arm.parry, _override(arm, sheet, book))


def _override(arm: Armed, sheet: Sheet, book: Rulebook) -> str | None:
    """The whole roll, unless the weapon's own dice and the bonus already give it."""
    if arm.damage is None:
        return None
    bonus = damage_bonus(sheet, arm.mode, book)
    whole = arm.damage.dice
    if arm.damage.plus_bonus and not same_dice(bonus):
        whole = formula(f"{whole}+{bonus}", "Damage")
    if spelt := arm.damage.bonus:
        whole = formula(f"{whole}{'' if spelt.startswith('-') else '+'}{spelt}", "Damage")
    if arm.damage.fixed:
        return whole
    weapon = book.weapon(arm.name)
    if weapon is None and _made_up(arm):
        return whole if spelt and not same_dice(spelt, bonus) else None
    own = (
        next((use.damage for use in weapon.uses if use.mode is arm.mode), None) if weapon else None
    )
    return None if own and (same_dice(whole, own) or same_dice(whole, own, bonus)) else whole


def _made_up(arm: Armed) -> bool:
    return arm.owned and arm.mode is not Mode.NATURAL


def _own_dice(damage: Damage, bonus: str) -> str:
    """House ruling: an unlisted weapon's dice hold the bonus only if they end with it."""
    ending = bonus if bonus.startswith("-") else f"+{bonus}"
    apart = damage.plus_bonus or damage.bonus
    return damage.dice if apart else damage.dice.removesuffix(ending) or damage.dice


def weapons_of(
    arms: list[Armed], sheet: Sheet, book: Rulebook
) -> tuple[tuple[Weapon, ...], list[Unread]]:
    weapons: dict[str, Weapon] = {}
    unowned = []
    for arm in (arm for arm in arms if arm.owned):
        if listed := book.weapon(arm.name):
            if not listed.natural:
                weapons[fold(listed.name)] = listed
        elif arm.damage is None:
            near = suggest(arm.name, book.weapons, lambda weapon: weapon.name, limit=1)
            hint = f", or use a listed name such as {near[0].name}" if near else ""
            reason = f"the skill is kept, but no list has it: add its damage, as in 1D8{hint}"
            unowned.append(Unread(arm.name, reason))
        elif _made_up(arm):
            dice = _own_dice(arm.damage, damage_bonus(sheet, arm.mode, book))
            first = weapons.get(fold(arm.name))
            weapons[fold(arm.name)] = Weapon(
                name=first.name if first else arm.name,
                uses=(*(first.uses if first else ()), Use(mode=arm.mode, damage=dice)),
                hands=2 if arm.mode is Mode.SHOT else 1,
                shield="shield" in fold(arm.name),
            )
    return tuple(weapons.values()), unowned


def made_apart(arms: list[Armed], weapons: Iterable[Weapon], book: Rulebook) -> Iterable[Item]:
    """Each weapon that is not just one of standard issue."""
    for weapon in weapons:
        uses = [arm for arm in arms if fold(arm.name) == fold(weapon.name)]
        make = next((arm.make for arm in uses if arm.make), None)
        count = max((arm.count for arm in uses), default=1)
        if make or count > 1:
            yield from [as_made(weapon, make, book)] * count
