"""The words for handovers, absences and bequests."""

from wergild.game.events.succession import (
    AttendanceMarked,
    Bequeathed,
    HandedOver,
    SuccessionEvent,
)
from wergild.rules.book import Rulebook
from wergild.rules.money import format_money
from wergild_cogs.cards.card import Button, Tone, route
from wergild_cogs.cards.lines.line import Line
from wergild_cogs.cards.lines.loot import inventory
from wergild_cogs.cards.words import dotted, listed, mention, name


def line(event: SuccessionEvent, book: Rulebook) -> Line:
    match event:
        case HandedOver(who, None):
            return Line(f"🎭 {name(who)} is now an NPC", "The GM plays them.")
        case HandedOver(who, owner_id):
            return Line(f"🤝 {name(who)} changes hands", f"now played by {mention(owner_id)}")
        case AttendanceMarked(user_id, characters, True):
            back = Button("Mark present", route("character.present", user_id))
            detail = f"No shares and no new fights for {listed(map(name, characters))}."
            text = f"💤 {mention(user_id)} is absent"
            return Line(text, detail if characters else None, Tone.QUIET, [back])
        case AttendanceMarked(user_id, characters):
            return Line(f"👋 {mention(user_id)} is back", listed(map(name, characters)), Tone.GOOD)
        case Bequeathed(who, heir):
            text = f"🕯️ {name(who)}'s goods pass to {name(heir) if heir else 'the party'}"
            gear = inventory(event.items, book) if heir else None
            return Line(text, dotted(money_words(event, book), gear), Tone.MONEY)


def money_words(bequest: Bequeathed, book: Rulebook) -> str:
    each = " each" * (len(bequest.sharers) > 1)
    share, rest = (format_money(sb, book) for sb in (bequest.share_sb, bequest.remainder_sb))
    return dotted(
        f"{share}{each} to {listed(map(name, bequest.sharers))}" if bequest.share_sb else None,
        f"{rest} to the party purse" if bequest.remainder_sb else None,
    )
