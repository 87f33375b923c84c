"""Poisoning a character, and curing one."""

from wergild.game import roster
from wergild.game.act import Act
from wergild.game.actions import action
from wergild.rules.book.rows import Attribute
from wergild.rules.events.harm import PoisonResisted
from wergild.rules.gear import Dose
from wergild.rules.harm import poison
from wergild.rules.refusal import Refusal


@action
async def apply(act: Act, character: str, dose: Dose) -> None:
    victim = await roster.at_gms_mercy(act, character, "poison someone")
    poison.class_of(dose, act.book)
    if dose.potency is not None and Attribute.CON not in victim.sheet.attributes:
        raise Refusal(f"{victim.name}'s sheet has no CON to resist with. Leave potency out.")
    step = poison.poison(victim, dose, act.book, act.dice)
    await act.save(step.character)
    match step.events:
        case (PoisonResisted() as failed_save, outcome, *aftermath):
            act.tell(outcome, failed_save, *aftermath)
        case events:
            act.tell(*events)


@action
async def cure(act: Act, character: str) -> None:
    await act.apply(poison.cure(await roster.at_gms_mercy(act, character, "cure a poison")))
