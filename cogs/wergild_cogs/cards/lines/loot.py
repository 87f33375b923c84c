"""The words for the pile."""

from collections import Counter
from collections.abc import Iterable

from wergild.game.events.loot import (
    Claimable,
    Claimed,
    FoesLooted,
    LootEvent,
    NothingFound,
    PileCleared,
    Piled,
    PileSold,
    Ticket,
)
from wergild.rules.book import Rulebook
from wergild.rules.money import format_money
from wergild_cogs.cards.card import Button, Tone, route
from wergild_cogs.cards.lines.line import Line
from wergild_cogs.cards.wares import goods
from wergild_cogs.cards.words import counted, dotted, name, points, unmarked


def line(event: LootEvent, book: Rulebook) -> Line:
    match event:
        case Piled(items):
            text = f"🎒 {counted(len(items), 'thing')} for the pile"
            whole = Button("See the pile", route("pile", 0))
            return Line(text, inventory(items, book), Tone.MONEY, [whole])
        case Claimable(offer_id, item):
            label = f"Claim {unmarked(ticket(item, book))}"
            return Line("", shortcut=Button(label, route("claim", offer_id)))
        case Claimed(who, item):
            return Line(f"🎒 {name(who)} takes {ticket(item, book)}", tone=Tone.MONEY)
        case PileSold(items, price_sb):
            text = f"⚖️ The pile is sold for {format_money(price_sb, book)}"
            return Line(text, inventory(items, book), Tone.MONEY)
        case PileCleared(items):
            return Line("🧹 The pile is left behind", inventory(items, book), Tone.QUIET)
        case NothingFound():
            return Line("🕸️ Nothing is found", tone=Tone.QUIET)
        case FoesLooted(foes, purses_sb, bounties_sb):
            whose = name(foes[0]) if len(foes) == 1 else f"{len(foes)} fallen foes"
            sums = {"purses": purses_sb, "bounties": bounties_sb}
            detail = dotted(
                *(f"{what} {format_money(sb, book)}" for what, sb in sums.items() if sb)
            )
            return Line(f"💰 The spoils of {whose}", detail, Tone.MONEY)


def ticket(item: Ticket, book: Rulebook) -> str:
    good = book.good(item.name)
    if good and good.gem:
        return f"{item.quantity:,}-carat {goods(item.name, 1, book).partition(' (')[0]}"
    wear = "broken" if item.broken else item.grade and f"{points(item.points_hundredths)} points"
    state = ", ".join(filter(None, ["demon" * item.demon, wear]))
    return goods(item.name, item.quantity, book, item.grade) + f" ({state})" * bool(state)


def inventory(items: Iterable[Ticket], book: Rulebook) -> str:
    alike = Counter(ticket(item, book) for item in items)
    return dotted(*(f"{words} ×{count}" if count > 1 else words for words, count in alike.items()))
