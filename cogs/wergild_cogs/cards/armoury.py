"""The weapons on a sheet: each one's chances, damage and wear."""

from collections import Counter
from collections.abc import Iterator

from wergild.rules.book import Rulebook
from wergild.rules.book.arms import Mode
from wergild.rules.character import Character
from wergild.rules.combat.arms import Arm, arms, attack_chance, damage_dice, parry_chance
from wergild.rules.gear import Item, Place
from wergild.rules.sheet import Training
from wergild_cogs.cards.words import dotted, plain, points

TYPED = "†"
_MOST_WEAPONS = 12


def weapon_lines(character: Character, book: Rulebook) -> Iterator[str]:
    """What is in hand comes first. Other uses of a weapon are shown only if trained."""
    every = sorted(arms(character, book), key=lambda arm: not arm.in_hand)
    shown = (arm for arm in every if arm.training.weapon or (arm.item and arm.label == arm.name))
    alike = list(Counter(_arm(character, arm, book) for arm in shown).items())
    for words, count in alike[:_MOST_WEAPONS]:
        yield dotted(words, f"×{count}" * (count > 1))
    if more := sum(count for _, count in alike[_MOST_WEAPONS:]):
        yield f"-# {more} more in /gear show"
    used = {arm.training for arm in every}
    if unowned := [_skill(each) for each in character.sheet.training if each not in used]:
        yield f"-# Trained, not owned: {dotted(*unowned)}"


def _skill(training: Training) -> str:
    thrown = f" ({training.mode})" * (training.mode is Mode.THROWN)
    attack = f" {training.attack}%" * (training.attack is not None)
    parry = f" parry {training.parry}%" * (training.parry is not None)
    return f"{plain(training.weapon)}{thrown}{attack}{',' * bool(attack and parry)}{parry}"


def _arm(character: Character, arm: Arm, book: Rulebook) -> str:
    parries = arm.mode in (Mode.MELEE, Mode.NATURAL)
    chances = dotted(
        f"{attack_chance(character, arm, book)}%",
        f"parry {parry_chance(character, arm, book)}%" if parries else None,
    )
    dice = "+".join(damage_dice(character, arm, book)).replace("+-", "-").replace("++", "+")
    damage = plain(dice) + TYPED * (arm.training.damage is not None)
    icon = "🛡️" if arm.weapon.shield else "⚔️" if parries else "🏹"
    state = _state(arm.item) if arm.item else None
    return f"{icon} **{plain(arm.label)}** {chances}\n-# {dotted(damage, state)}"


def _state(item: Item) -> str:
    if item.broken:
        return "**broken**"
    wear = f"{points(item.points_hundredths)}/{points(item.original_hundredths)}"
    place = {Place.READY: "in hand", Place.PACK: "packed", Place.GROUND: "**on the ground**"}
    return dotted(
        item.grade and f"{plain(item.grade)} {wear}",
        None if item.demon_con is None else f"demon, CON {item.demon_con}",
        "poisoned" if item.coating else None,
        place[item.place],
    )
