"""The words for rewards, experience and the GM's loot tables."""

from wergild.game.cast.experience import EVERYONE
from wergild.game.events.adventures import (
    AdventureClosed,
    AdventureEvent,
    ChecksOffered,
    Improved,
    LootTableChanged,
    PartyImproved,
    Rewarded,
)
from wergild.rules.book import Rulebook
from wergild.rules.character import Who
from wergild.rules.experience import ExperienceCheck
from wergild.rules.money import format_money
from wergild_cogs.cards.card import Button, Style, Tone, route
from wergild_cogs.cards.lines.line import Line
from wergild_cogs.cards.words import counted, dotted, faces, lines, name, plain, shortened


def line(event: AdventureEvent, book: Rulebook) -> Line:
    match event:
        case AdventureClosed(rewarded):
            return Line("🏁 The adventure is over", None if rewarded else "no reward", Tone.MONEY)
        case Rewarded(who):
            paid = format_money(event.balance_sb, book) if event.balance_sb else "nothing more"
            return Line(f"{name(who)} gets **{paid}**", working(event, book))
        case ChecksOffered(characters):
            return _offered(characters)
        case PartyImproved():
            return Line("📈 Experience checks", tone=Tone.GOOD)
        case Improved(who, checks):
            gains = sum(check.gain is not None for check in checks)
            outcome = f"improves {counted(gains, 'skill')}" if gains else "learns nothing new"
            text = lines(f"🎓 {name(who)} {outcome}", *map(_check, checks))
            return Line(text, tone=Tone.GOOD if gains else Tone.QUIET)
        case LootTableChanged(called, deleted):
            which = f"The loot table {plain(called)}" if called else "A loot table"
            return Line(f"📜 {which} is {'deleted' if deleted else 'saved'}", tone=Tone.QUIET)


def working(reward: Rewarded, book: Rulebook) -> str:
    earned = f"{counted(reward.skills, 'skill')}: {format_money(reward.reward_sb, book)}"
    found = format_money(reward.found_sb, book)
    return f"{earned}, less {found} of treasure" if reward.found_sb else earned


def _offered(characters: tuple[Who, ...]) -> Line:
    if not characters:
        return Line("", "Nobody has an experience check to roll.")
    buttons = [
        Button(shortened(w.name, 30), route("improve", w.id), Style.MAIN) for w in characters
    ]
    everyone = [Button("Roll for all", route("improve", EVERYONE))] * (len(buttons) > 1)
    return Line("🎓 Tap your name to roll for experience.", buttons=[*everyone, *buttons])


def _check(check: ExperienceCheck) -> str:
    outcome = f"{check.before}% → **{check.after}%**" if check.gain else f"stays {check.before}%"
    dice = dotted(f"rolled {check.d100}", faces(check.gain) if check.gain else None)
    return f"{plain(check.skill)} {outcome}\n-# {dice}"
