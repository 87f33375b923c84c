"""What First Aid and remedies do for a patient."""

from dataclasses import replace

from wergild.rules.book import Rulebook
from wergild.rules.book.harm import Plant
from wergild.rules.character import Character, Due, Effect
from wergild.rules.checks import Outcome
from wergild.rules.dice import Dice, Roll, roll
from wergild.rules.harm.wounds import heal
from wergild.rules.refusal import Refusal
from wergild.rules.step import Step


def require_untended(patient: Character) -> None:
    if not patient.body.damage:
        raise Refusal(f"{patient.name} is unhurt. Name a patient who is wounded.")
    if not patient.body.untended:
        raise Refusal(f"First Aid can do no more for {patient.name} until they are wounded again.")


def first_aid(patient: Character, outcome: Outcome, book: Rulebook, dice: Dice) -> Step:
    """Even a failure uses up the attempt."""
    tended = replace(patient, body=replace(patient.body, untended=0))
    if not outcome.succeeded:
        return Step(tended)
    healing, critical = book.healing, outcome is Outcome.CRITICAL
    rolled = roll(healing.first_aid_critical if critical else healing.first_aid, dice)
    return heal(tended, min(rolled.total, patient.body.untended), book, rolled=rolled)


def remedy(
    patient: Character, name: str, plant: Plant, book: Rulebook, dice: Dice
) -> tuple[Effect, Roll]:
    """The healing to come, and the roll for its delay.

    One with no dice also cures disease, so it may be given to the unwounded.
    """
    assert plant.delay, "a remedy has one"
    if plant.heals and not patient.body.damage:
        raise Refusal(f"{patient.name} is unhurt. To treat somebody else, name them in /gear use.")
    if any(effect.due is Due.REMEDY and effect.name == name for effect in patient.effects):
        raise Refusal(f"One {name} is already at work on {patient.name}. Wait until it is done.")
    delay = roll(plant.delay, dice)
    seconds = max(0, delay.total) * book.seconds(plant.unit)
    return Effect(Due.REMEDY, seconds, name=name, heals=plant.heals), delay
