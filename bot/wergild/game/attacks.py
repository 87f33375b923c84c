"""Making an attack, and answering one."""

from dataclasses import dataclass

from wergild.game import offers, roster
from wergild.game.act import Act
from wergild.game.actions import action, query
from wergild.game.events.attacks import Answer, AttackLapsed, DefenceAsked, MishapDue
from wergild.rules.arms import Arm, arm_by_key, arm_named, arms, unasked
from wergild.rules.chances import in_anothers_plate
from wergild.rules.character import Character, Stance, Status
from wergild.rules.checks import Check
from wergild.rules.defence import Guard, choose, guards, worth_asking
from wergild.rules.events.combat import Verdict, WeaponBroke
from wergild.rules.exchange import Attack, resolve, swing
from wergild.rules.fumbles import Ground
from wergild.rules.gear import Place
from wergild.rules.names import suggest
from wergild.rules.paper import Numbers, paper_exchange
from wergild.rules.quality import risks_mishap
from wergild.rules.refusal import Refusal

TAKE_IT = "take"


@dataclass(frozen=True)
class PendingAttack:
    """A hit that waits for the defender's answer."""

    attacker_id: int
    target_id: int
    arm_key: str
    check: Check


@action
async def attack(
    act: Act, target: str, weapon: str | None = None, modifier: int = 0, attacker: str | None = None
) -> None:
    striker, victim = await roster.acting(act, attacker), await roster.named(act, target)
    if striker.id == victim.id:
        raise Refusal(f"{striker.name} cannot attack themselves. Name another target.")
    if striker.status is not Status.UP:
        raise Refusal(f"{striker.name} is {striker.status} and cannot attack.")
    if in_anothers_plate(striker, act.book):
        raise Refusal(
            f"{striker.name} cannot fight in plate that was fitted to someone else. "
            "Take it off from /gear show."
        )
    if victim.body.dead:
        raise Refusal(f"{victim.name} is already dead.")
    arm = _arm(act, striker, weapon)
    rolled = swing(striker.reveal(), arm, victim, modifier, act.book, act.dice)
    options = guards(victim, arm.mode, None, act.book)
    if not rolled.check.succeeded:
        await _finish(act, rolled, None)
    elif not act.is_gm or (victim.stance is Stance.ASK and options):
        await _ask(act, rolled, worth_asking(options))
    else:
        guard = choose(victim.stance, options, rolled.check.outcome, in_fight=False)
        await _finish(act, rolled, guard)


def _arm(act: Act, striker: Character, weapon: str | None) -> Arm:
    arm = arm_named(striker, weapon, act.book) if weapon else unasked(striker, act.book)
    if arm is None:
        raise Refusal(f"{striker.name} has nothing to attack with.")
    if arm.item and arm.item.broken:
        raise Refusal(f"{striker.name}'s {arm.name} is broken. Name another weapon.")
    if arm.item and arm.item.place is Place.GROUND:
        raise Refusal(f"{striker.name}'s {arm.name} is on the ground. Pick it up with /gear ready.")
    return arm


async def _ask(act: Act, rolled: Attack, options: list[Guard]) -> None:
    target = rolled.target
    await act.save(rolled.attacker)
    pending = PendingAttack(rolled.attacker.id, target.id, rolled.arm.key, rolled.check)
    offer_id = await offers.ask(act, pending, character_id=target.id)
    answers = tuple(Answer(guard.key, guard.arm.name if guard.arm else None) for guard in options)
    chances = tuple(guard.chance for guard in options)
    act.tell(rolled.verdict(Verdict.PENDING), *rolled.announced(act.book))
    act.tell(DefenceAsked(target.who, offer_id, target.owner_id, answers, chances))


async def _finish(act: Act, rolled: Attack, guard: Guard | None) -> None:
    await act.apply(resolve(rolled, guard, Ground(), act.book, act.dice))


@action
async def defend(act: Act, offer_id: int, answer: str) -> None:
    pending = await offers.take(act, offer_id, PendingAttack, anyone=True)
    victim = await roster.by_id(act, pending.target_id)
    roster.require_control(act, victim)
    striker = await roster.by_id(act, pending.attacker_id)
    arm = arm_by_key(striker, pending.arm_key, act.book)
    if victim.body.dead or striker.status is not Status.UP or arm is None or not arm.usable:
        act.tell(AttackLapsed(striker.who, victim.who, "things have changed"))
        return
    options = {guard.key: guard for guard in guards(victim, arm.mode, None, act.book)}
    if options and answer not in (*options, TAKE_IT):
        raise Refusal(f"{victim.name} can no longer do that. Choose another answer.")
    await _finish(act, Attack(striker, arm, victim, pending.check), options.get(answer))


@action
async def quick(act: Act, numbers: Numbers) -> None:
    rolled, events = paper_exchange(numbers, act.book, act.dice)
    act.tell(*events)
    broke = any(isinstance(e, WeaponBroke) and e.who == rolled.attacker.who for e in events)
    if risks_mishap(rolled.check, act.book) and not broke:
        act.tell(MishapDue(rolled.check.roll))


@query
async def complete_weapon(act: Act, typed: str, attacker: str | None) -> list[str]:
    usable = [arm for arm in arms(await roster.acting(act, attacker), act.book) if arm.usable]
    return suggest(typed, dict.fromkeys(arm.label for arm in usable), str)
