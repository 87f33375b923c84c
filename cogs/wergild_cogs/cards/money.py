"""A wallet's statement."""

from wergild.game.treasure.wallets import Movement, Statement
from wergild.rules.book import Rulebook
from wergild.rules.money import format_money
from wergild_cogs.cards.card import Card, Tone
from wergild_cogs.cards.lines import line_for
from wergild_cogs.cards.lines.money import subject
from wergild_cogs.cards.words import dotted, lines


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
