"""A wallet's statement, and the preview of loot."""

from wergild.game.loot import Preview
from wergild.game.wallets import Movement, Statement
from wergild.rules.book import Rulebook
from wergild.rules.money import format_money
from wergild_cogs.cards.card import Button, Card, Style, Tone, route
from wergild_cogs.cards.lines import line_for
from wergild_cogs.cards.lines.money import division, holder, subject
from wergild_cogs.cards.words import dotted, lines, listed, plain


def statement_card(statement: Statement) -> Card:
    book, account = statement.book, statement.account
    heading = lines(
        f"### 🪙 {subject(account)} has {format_money(statement.balance_sb, book)}",
        account and f"The party purse has {format_money(statement.purse_sb, book)}.",
    )
    moved = lines(*(_moved(movement, book) for movement in statement.movements))
    return Card([heading, moved or "-# No money has come or gone yet."], Tone.MONEY)


def _moved(movement: Movement, book: Rulebook) -> str:
    sign = "+" if movement.amount_sb > 0 else "−"
    amount = f"**{sign}{format_money(abs(movement.amount_sb), book)}**"
    when = f"<t:{movement.at}:R>" if movement.at else None
    cause = movement.cause and line_for(movement.cause, book)
    why = dotted(cause.text, cause.detail) if cause else "The GM knows why."
    return lines(dotted(amount, when), f"-# {why}")


def loot_preview_card(preview: Preview) -> Card:
    least, book = preview.least, preview.book
    several = len(least.takers) > 1
    story = lines(
        f"### 💰 Give {plain(preview.money)}{' each' if least.each and several else ''}?",
        "⚠️ The party has changed, so nothing was paid. Look again." if preview.again else None,
        f"{'Split among' if several and not least.each else 'To'} "
        f"{listed(map(holder, least.takers))}.",
        _worth(preview),
        division(least, book) if least == preview.most else None,
    )
    buttons = [
        Button("Give", route("loot.give", preview.offer_id), Style.ACCEPT),
        Button("Cancel", route("loot.cancel", preview.offer_id)),
    ]
    return Card([story, buttons], Tone.MONEY, replaces=preview.again)


def _worth(preview: Preview) -> str | None:
    least, most, book = preview.least, preview.most, preview.book
    low, high = (format_money(shared.pot_sb, book) for shared in (least, most))
    if least == most:
        return None if low == preview.money else f"That is {low}."
    span = f"That is {low} to {high}, rolled when you accept."
    if len(least.takers) == 1:
        return span
    if least.each:
        return f"{span} The dice are rolled once, and everyone gets the same."
    return f"{span} Any remainder goes to the party purse."


LOOT_CANCELLED = Card(["-# Cancelled. No loot was given."], Tone.QUIET, replaces=True)
