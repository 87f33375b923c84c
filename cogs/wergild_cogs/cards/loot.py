"""The previews of loot, and of a fight's spoils."""

from collections.abc import Iterator

from wergild.game.treasure.loot import Preview
from wergild.game.treasure.spoils import SpoilsPreview
from wergild.rules.book import Rulebook
from wergild.rules.market.prices import Lot
from wergild.rules.money import format_money
from wergild.rules.names import either
from wergild.rules.treasure.haul import Find, Gem, Keepsake
from wergild_cogs.cards.card import Button, Card, Style, Tone, route
from wergild_cogs.cards.lines.loot import inventory
from wergild_cogs.cards.lines.money import division, holder
from wergild_cogs.cards.wares import goods
from wergild_cogs.cards.words import dotted, lines, listed, name, plain


def loot_preview_card(preview: Preview) -> Card:
    least, book = preview.least, preview.book
    money = preview.haul.money.text
    each = " each" if money and least.each and len(least.takers) > 1 else ""
    story = lines(
        f"### 💰 Give {plain(money) or 'this loot'}{each}?",
        "⚠️ The party has changed, so nothing was paid. Look again." if preview.again else None,
        *(_money(preview) if money else ()),
        "**For the pile**" if preview.haul.finds else None,
        *(_find(find, book) for find in preview.haul.finds),
        "-# These are found once, not by each." if least.each and preview.haul.finds else None,
    )
    buttons = [
        Button("Give", route("loot.give", preview.offer_id), Style.ACCEPT),
        Button("Cancel", route("loot.cancel", preview.offer_id)),
    ]
    return Card([story, buttons], Tone.MONEY, replaces=preview.again)


def _money(preview: Preview) -> Iterator[str | None]:
    least = preview.least
    verb = "Split among" if len(least.takers) > 1 and not least.each else "To"
    yield f"{verb} {listed(map(holder, least.takers))}."
    yield _worth(preview)
    yield division(least, preview.book) if least == preview.most else None


def _find(find: Find, book: Rulebook) -> str:
    count = "" if find.count.text == "1" else f"{plain(find.count.text)} × "
    match find.thing:
        case Lot(ware) as lot:
            return f"{count}{goods(ware.name, 1, book, lot.grade_name)}"
        case Gem(kind, size):
            weight = f"{size:,}-carat" if isinstance(size, int) else plain(size.name)
            return f"{count}{weight} {plain(kind.name) if kind else 'gem'}"
        case Keepsake(called, worth_sb, near):
            worth = f"worth {format_money(worth_sb, book)}" if worth_sb else None
            hint = f"did you mean {plain(either(list(near)))}?" if near else None
            note = dotted("in no list, so a plain keepsake", worth, hint)
            return f"{count}{plain(called)}\n-# {note}"


def spoils_card(preview: SpoilsPreview) -> Card:
    book, bounties = preview.book, preview.bounties
    span = dict.fromkeys(format_money(sb, book) for sb in (bounties.low_sb, bounties.high_sb))
    paid = preview.purses_sb or bounties.heaps
    story = lines(
        "### 💰 Pay out the spoils?",
        f"-# {listed(map(name, preview.foes))}",
        f"Purses: {format_money(preview.purses_sb, book)}" if preview.purses_sb else None,
        f"Bounties: {' to '.join(span)}" if bounties.heaps else None,
        f"Split among {listed(map(holder, preview.takers))}." if paid else None,
        f"**For the pile**\n{inventory(preview.items, book)}" if preview.items else None,
        "-# Or leave it for now: `/loot fight` brings this back.",
    )
    pay = Button("Pay out", route("loot.spoils", preview.offer_id), Style.ACCEPT)
    return Card([story, [pay]], Tone.MONEY)


def _worth(preview: Preview) -> str | None:
    least, most, book = preview.least, preview.most, preview.book
    low, high = (format_money(shared.pot_sb, book) for shared in (least, most))
    if least == most:
        return None if low == preview.haul.money.text else f"That is {low}."
    span = f"That is {low} to {high}, rolled when you accept."
    if len(least.takers) == 1:
        return span
    if least.each:
        return f"{span} The dice are rolled once, and everyone gets the same."
    return f"{span} Any remainder goes to the party purse."


LOOT_CANCELLED = Card(["-# Cancelled. No loot was given."], Tone.QUIET, replaces=True)
