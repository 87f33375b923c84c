"""The words for brewing, foraging and First Aid, and for using what was made."""

from wergild.game.events.lore import (
    Administered,
    Brewed,
    Coated,
    Foraged,
    LoreEvent,
    RemedyBegun,
    Tended,
)
from wergild.rules.book import Rulebook
from wergild.rules.checks import Outcome
from wergild.rules.measures import format_duration
from wergild_cogs.cards.card import Button, Tone, route
from wergild_cogs.cards.lines.line import Line
from wergild_cogs.cards.words import against, dotted, name, plain, rolled

_TOMORROW = "try again in a game day"


def line(event: LoreEvent, book: Rulebook) -> Line:
    who = name(event.who)
    match event:
        case Brewed(_, item, check, None):
            text = f"❌ {who} fails to brew {plain(item or 'anything')}"
            return Line(text, dotted(against(check), _TOMORROW), Tone.QUIET)
        case Brewed(maker, item, check, item_id, antidote):
            label, verb = ("Use", "gear.use") if antidote else ("Coat weapon", "poison.coat")
            buttons = [Button(label, route(verb, maker.id, item_id or 0))] if item else []
            text = f"🧪 {who} brews {plain(item or 'something')}"
            return Line(text, against(check), Tone.GOOD, buttons)
        case Foraged(_, item, check, None):
            text = f"❌ {who} finds no {plain(item or 'plants')}"
            return Line(text, dotted(against(check), _TOMORROW), Tone.QUIET)
        case Foraged(finder, item, check, item_id, remedy):
            buttons = [Button("Use", route("gear.use", finder.id, item_id or 0))] if remedy else []
            text = f"🌿 {who} finds {plain(item or 'something')}"
            return Line(text, against(check), Tone.GOOD, buttons)
        case Coated(_, weapon, dose):
            text = f"🧪 {who} coats {plain(weapon)} with {plain(dose or 'something')}"
            return Line(text, "for the first blow that does damage")
        case Administered(user, patient, item):
            on = "" if patient.id == user.id else f" on {name(patient)}"
            return Line(f"🫙 {who} uses {plain(item or 'something')}{on}")
        case RemedyBegun(_, heals, seconds, roll):
            wait = format_duration(seconds, book)
            return Line(f"{who} will heal {heals or 'every wound'} in **{wait}**.", rolled(roll))
        case Tended(healer, patient, outcome, check):
            whose = "their own" if patient.id == healer.id else f"{name(patient)}'s"
            if not outcome.succeeded:
                detail = dotted(against(check), "no more First Aid until a new wound")
                return Line(f"❌ {who} fails to tend {whose} wounds", detail, Tone.QUIET)
            how = " expertly" if outcome is Outcome.CRITICAL else ""
            return Line(f"🩹 {who}{how} tends {whose} wounds", against(check), Tone.GOOD)
