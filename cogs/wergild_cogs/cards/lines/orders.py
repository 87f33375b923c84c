"""The words for special items and commissions."""

from wergild.game.events.orders import (
    ChargeSpent,
    OrderAsked,
    OrderDeclined,
    OrderEvent,
    OrderFilled,
)
from wergild.rules.book import Rulebook
from wergild.rules.market.specials import Design
from wergild.rules.money import format_money
from wergild_cogs.cards.card import Button, Style, Tone, route
from wergild_cogs.cards.lines.line import Line
from wergild_cogs.cards.words import counted, lines, name, plain
from wergild_cogs.cards.workings import powers, subject, working


def line(event: OrderEvent, book: Rulebook) -> Line:
    who = name(event.who)
    match event:
        case OrderAsked(_, offer_id, work, price_sb):
            text = f"⏳ {who} orders {subject(work)} for {format_money(price_sb, book)}"
            buttons = [
                Button("Approve", route("order.approve", offer_id), Style.MAIN),
                Button("Decline", route("order.decline", offer_id), Style.DANGER),
            ]
            waiting = "Nothing is paid until a GM approves."
            return Line(lines(text, working(work, book), waiting), buttons=buttons)
        case OrderDeclined(_, item):
            return Line(f"{who}'s order is off: {plain(item)}", "Nothing was paid.", Tone.QUIET)
        case OrderFilled(_, work, price_sb, wallet_sb):
            if work is None or price_sb is None or wallet_sb is None:
                return Line(f"🛠️ {who} has some work done", tone=Tone.MONEY)
            text = f"🛠️ {who} buys {subject(work)} for {format_money(price_sb, book)}"
            does = powers(work, book) if isinstance(work, Design) else None
            return Line(lines(text, does), f"{format_money(wallet_sb, book)} left", Tone.MONEY)
        case ChargeSpent(user, target, item_id, item, design, left):
            on = "" if target.id == user.id else f" on {name(target)}"
            text = f"✨ {who} uses {plain(item or 'something')}{on}"
            if design is None or left is None:
                return Line(text)
            recharge = Button("Recharge", route("special.recharge", user.id, item_id))
            detail = f"{counted(left, 'charge')} left"
            return Line(lines(text, powers(design, book)), detail, buttons=[recharge] * (not left))
