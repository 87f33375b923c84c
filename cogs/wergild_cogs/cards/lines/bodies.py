"""The words for what the GM does to characters, and for time passing."""

from wergild.game.events.bodies import (
    BodyEvent,
    DamageDealt,
    Fell,
    Revived,
    StoodUp,
    TimePassed,
    Unharmed,
)
from wergild.rules.book import Rulebook
from wergild.rules.measures import format_duration
from wergild_cogs.cards.card import Tone
from wergild_cogs.cards.lines.line import Line
from wergild_cogs.cards.words import condition, name, points, rolled


def line(event: BodyEvent, book: Rulebook) -> Line:
    match event:
        case DamageDealt(_, roll):
            return Line("", f"damage {rolled(roll)}")
        case Unharmed(who, health, vitals):
            return Line(f"🛡️ {name(who)} takes no damage: **{condition(health, vitals)}**")
        case Fell(who, height, damage, roll):
            drop = f"{points(round(100 * height.amount))} {'m' if height.metric else 'ft'}"
            harm = f"{damage:,} damage" if damage else "no damage"
            tone = Tone.BAD if damage else Tone.PLAIN
            return Line(f"🪨 {name(who)} falls {drop}: {harm}", rolled(roll), tone)
        case Revived(who, health, roll, vitals):
            dice = rolled(roll) if roll and roll.dice else None
            text = f"✨ {name(who)} lives again: **{condition(health, vitals)}**"
            return Line(text, dice, Tone.GOOD)
        case StoodUp(who):
            return Line(f"🧍 {name(who)} stands up.")
        case TimePassed(who, seconds, calendar_seconds):
            span = format_duration(seconds, book)
            if who:
                return Line(f"⏳ Time passes for {name(who)}: {span}")
            so_far = f"{format_duration(calendar_seconds, book)} of game time so far"
            return Line(f"⏳ Time passes: {span}", so_far)
