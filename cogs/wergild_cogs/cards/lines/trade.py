"""The words for selling, haggling, and the GM's changes to the town's shop."""

from wergild.game.events.trade import (
    BargainOpen,
    Matter,
    NoDeal,
    PriceNamed,
    SoldToShop,
    StockSet,
    TownChanged,
    Trade,
    TradeEvent,
)
from wergild.rules.book import Rulebook
from wergild.rules.money import format_money
from wergild_cogs.cards.card import Button, Style, Tone, route
from wergild_cogs.cards.lines.line import Line
from wergild_cogs.cards.wares import goods, town_terms
from wergild_cogs.cards.words import dotted, name, plain, points


def line(event: TradeEvent, book: Rulebook) -> Line:
    match event:
        case SoldToShop(who, item, quantity, grade, price_sb, wallet_sb):
            paid = f" for {format_money(price_sb, book)}" if price_sb else ""
            held = None if wallet_sb is None else f"now has {format_money(wallet_sb, book)}"
            what = goods(item, quantity, book, grade)
            return Line(f"🪙 {name(who)} sells {what}{paid}", held, Tone.MONEY)
        case PriceNamed():
            return _price_named(event, book)
        case BargainOpen():
            return _bargain_open(event, book)
        case NoDeal(who, matter):
            return Line(f"No deal for {name(who)} on {_matter(matter, book)}", tone=Tone.QUIET)
        case TownChanged(town, restocked):
            detail = dotted(town_terms(town) or "list prices", "restocked" if restocked else None)
            return Line(f"🏘️ The shop is {'closed' if town.closed else 'open'}", detail)
        case StockSet(ware, remaining):
            count = "plenty" if remaining is None else f"{remaining:,}" if remaining else "none"
            return Line(f"📦 {goods(ware, 1, book)}: {count} in stock")


def _matter(matter: Matter, book: Rulebook) -> str:
    what = goods(matter.item, matter.quantity, book, matter.grade)
    if matter.trade is Trade.REPAIR:
        return f"{points(matter.restored_hundredths)} points of repair to {what}"
    return what


def _price_named(event: PriceNamed, book: Rulebook) -> Line:
    matter, who, price = event.matter, name(event.who), format_money(event.price_sb, book)
    verb = "asks" if event.by_gm != (matter.trade is Trade.SELL) else "offers"
    speaker = f"The shop {verb} {who}" if event.by_gm else f"{who} {verb}"
    quoted = f"quoted {format_money(event.quoted_sb, book)}"
    detail = dotted(
        f"unlisted, at {plain(matter.value)} each" if matter.value else None,
        quoted if event.quoted_sb != event.price_sb else None,
    )
    return Line(f"🤝 {speaker} {price} for {_matter(matter, book)}", detail, Tone.MONEY)


def _bargain_open(event: BargainOpen, book: Rulebook) -> Line:
    player = f"<@{event.owner_id}>" if event.owner_id else name(event.who)
    price = format_money(event.price_sb, book)
    buttons = [
        Button(f"Agree to {price}", route("haggle.agree", event.offer_id), Style.ACCEPT),
        Button("Counter", route("haggle.ask_counter", event.offer_id)),
        Button("No deal", route("haggle.refuse", event.offer_id)),
    ]
    text = f"⏳ Waiting for {player if event.by_gm else 'the GM'}."
    return Line(text, buttons=buttons, ping=event.owner_id)
