"""The words for wounds, healing and poison."""

from wergild.rules.book import Rulebook
from wergild.rules.book.harm import Venom
from wergild.rules.events.harm import (
    Collapsed,
    Died,
    Faltering,
    HarmEvent,
    Healed,
    IllnessRolled,
    Injured,
    Loss,
    Meanwhile,
    PoisonBurned,
    Poisoned,
    PoisonEnded,
    PoisonResisted,
    Recovered,
    Rested,
    Severity,
    Wounded,
)
from wergild.rules.measures import format_duration
from wergild_cogs.cards.card import Tone
from wergild_cogs.cards.lines.line import Line
from wergild_cogs.cards.words import against, condition, counted, dotted, faces, name, plain, rolled


def line(event: HarmEvent, book: Rulebook) -> Line:
    match event:
        case Wounded(who, damage, Severity.FATAL):
            return Line(f"💀 {name(who)} takes {damage:,} damage and is **dead**.", tone=Tone.BAD)
        case Wounded(who, damage, severity, health, vitals):
            text = f"🩸 {name(who)} takes a {severity} wound of {damage:,}"
            return Line(f"{text}: **{condition(health, vitals)}**", tone=Tone.BAD)
        case Injured():
            return _injury(event)
        case Faltering(who, rounds):
            return Line(f"⏳ {name(who)} drops after {counted(rounds, 'round')} unless healed.")
        case Collapsed(who):
            return Line(f"😵 {name(who)} falls **unconscious**.", tone=Tone.BAD)
        case Died(who, of_poison):
            return Line(f"💀 {name(who)} is **dead**{' of poison' * of_poison}.", tone=Tone.BAD)
        case Healed(who, by, health, points, roll, vitals):
            amount = "" if points is None else f" {points:,}" if points else " nothing"
            text = f"💚 {name(who)} heals{amount}{plain(f' by {by}') if by else ''}"
            dice = rolled(roll) if roll and roll.dice else None
            return Line(f"{text}: **{condition(health, vitals)}**", dice, Tone.GOOD)
        case Rested(who, days, points, vitals):
            weeks, odd_days = divmod(days, 7)
            span = counted(days, "day") if odd_days else counted(weeks, "week")
            text = f"💚 {name(who)} heals {points:,} in {span} of rest"
            return Line(f"{text}: **{condition(None, vitals)}**", tone=Tone.GOOD)
        case Recovered(who):
            return Line(f"{name(who)} is up again.", tone=Tone.GOOD)
        case PoisonResisted(who, resisted, contest):
            text = (
                f"{name(who)} resists the poison." if resisted else f"{name(who)} fails to resist."
            )
            scores = contest and f"potency {contest.active} vs CON {contest.passive}"
            return Line(f"🧪 {text}", dotted(scores, contest and against(contest.check)))
        case Poisoned():
            return _poisoned(event, book)
        case PoisonBurned(who, table_roll, roll):
            dice = dotted(
                f"poison table: {table_roll}" if table_roll else None, roll and rolled(roll)
            )
            return Line(f"🧪 Poison burns {name(who)}.", dice, Tone.BAD)
        case IllnessRolled(who, False, check):
            return Line(f"🤒 {name(who)} holds out against the illness.", against(check))
        case IllnessRolled(who, _, check, loss, vitals):
            cost = f": {_loss(loss)}, {condition(None, vitals)}" if loss else "."
            dice = dotted(against(check), loss and loss.roll and faces(loss.roll))
            return Line(f"🤒 {name(who)} sickens{cost}", dice, Tone.BAD)
        case PoisonEnded(who, by_antidote):
            how = "is cured of poison" if by_antidote else "outlasts the poison"
            return Line(f"💚 {name(who)} {how}.", tone=Tone.GOOD)
        case Meanwhile(seconds):
            return Line(f"**After {format_duration(seconds, book)}**")


def _loss(loss: Loss) -> str:
    cost = "halved" if loss.points is None else f"−{loss.points}"
    return f"{loss.attribute} {cost}" + ("" if loss.left is None else f" (now {loss.left})")


def _injury(event: Injured) -> Line:
    losses = event.losses or ()
    costs = [
        *map(_loss, losses),
        *([f"Perception −{event.perception}"] if event.perception else []),
    ]
    whose = f" for {name(event.who)}" if event.who else ""
    text = f"🦴 Lasting injury{whose}: **{plain(event.injury)}**"
    dice = [faces(loss.roll) for loss in losses if loss.roll and loss.roll.dice]
    table = f"wound table: {event.roll}" if event.roll else None
    detail = dotted(table, *dice, plain(event.warning))
    return Line(dotted(text, ", ".join(costs)), detail, Tone.BAD)


def _poisoned(event: Poisoned, book: Rulebook) -> Line:
    stupor = "falls into a drugged sleep" if event.sleep else "is paralysed by poison"
    effects = {Venom.STUPOR: stupor, Venom.ILLNESS: "falls ill with poison"}
    text = f"🧪 {name(event.who)} {effects.get(event.effect, 'is poisoned')}"
    if not (deadline := event.deadline):
        return Line(f"{text}.", tone=Tone.BAD)
    time = format_duration(deadline.seconds, book)
    if event.effect is Venom.DEATH:
        text += f": death in {time}" if deadline.seconds else ": death at once"
    else:
        text += f" for {time}"
    table = f"poison table: {deadline.table_roll}" if deadline.table_roll else None
    dice = faces(deadline.roll) if deadline.roll.dice else None
    return Line(f"{text}.", dotted(plain(event.name or ""), table, dice), Tone.BAD)
