"""The shop's shelves, and its quotes for a purchase or a repair."""

from itertools import groupby

from wergild.game.repairs import RepairQuote
from wergild.game.shop import Quote, Shelf
from wergild.rules.book import Rulebook
from wergild.rules.book.house import Lists
from wergild.rules.book.trade import Good, Grade
from wergild.rules.money import format_money
from wergild.rules.prices import AnyWare
from wergild_cogs.cards.card import Button, Card, Field, Form, Menu, Option, Style, Tone, route
from wergild_cogs.cards.lines import line_for
from wergild_cogs.cards.wares import effect, figures, goods, paged
from wergild_cogs.cards.words import dotted, lines, name, plain, points

_MOST_OPTIONS = 25


def shelf_card(shelf: Shelf, page: int = 0, *, replaces: bool = False) -> Card:
    book, shopper = shelf.book, shelf.shopper
    shopper_id = shopper.id if shopper else 0
    shown, turns = paged(
        shelf.wares, page, lambda to: route("shop.page", shopper_id, to, shelf.category)
    )
    text = [f"### 🛒 {plain(shelf.category)}"]
    if shopper:
        text.append(f"-# {name(shopper)} has {format_money(shelf.wallet_sb, book)}")
    for price_list, wares in groupby(shown, lambda each: each[0].price_list):
        if book.house.price_lists is Lists.BOTH:
            text.append(f"**{price_list}**")
        text += [
            dotted(plain(ware.name), f"**{_price(ware, sb, book)}**", plain(effect(ware)))
            for ware, sb in wares
        ]
    options = [Option(w.name, w.name, dotted(_price(w, sb, book), figures(w))) for w, sb in shown]
    # A menu is short, so with many categories it offers those around this one.
    middle = shelf.categories.index(shelf.category) - _MOST_OPTIONS // 2
    first = max(0, min(middle, len(shelf.categories) - _MOST_OPTIONS))
    categories = [Option(each, each) for each in shelf.categories[first:]]
    menus = [
        Menu("Get a quote for…", route("shop.ware", shopper_id), options),
        Menu("Another category…", route("shop.category", shopper_id), categories),
    ]
    return Card([lines(*text), *menus, turns], Tone.MONEY, replaces=replaces)


def _price(ware: AnyWare, price_sb: int, book: Rulebook) -> str:
    per = f" per {ware.unit}" if isinstance(ware, Good) and ware.unit else ""
    return f"{format_money(price_sb, book)}{per}" if price_sb else "free"


def quote_card(quote: Quote, *, replaces: bool = False) -> Card:
    lot, grade, book = quote.lot, quote.lot.grade, quote.book
    what = goods(lot.ware.name, lot.quantity, book, lot.grade_name)
    warning = line_for(quote.unwieldy, book).detail if quote.unwieldy else None
    small_print = figures(lot.ware)
    text = lines(
        f"### {what}: {format_money(quote.price_sb, book)}",
        _repriced(quote),
        _wallet(quote),
        f"{plain(grade.name)} quality: {_range(grade)}, rolled when bought." if grade else None,
        warning and f"{warning}.",
        small_print and f"-# {plain(small_print)}",
    )
    grades = [
        Option(each.name, each.name, dotted(format_money(sb, book), _range(each)))
        for each, sb in quote.grades
    ]
    buttons = [
        _accept(quote, "Buy", "shop.buy", "shop.requote"),
        Button("Quantity", route("shop.ask_quantity", quote.offer_id)),
    ]
    menu = Menu("Another quality…", route("shop.grade", quote.offer_id), grades)
    return Card([text, menu, buttons], _tone(quote), replaces=replaces)


def quantity_form(offer_id: int) -> Form:
    field = Field("quantity", "Quantity", hint="A whole number")
    return Form("How many?", route("shop.quantity", offer_id), [field])


def repair_card(quote: RepairQuote, *, replaces: bool = False) -> Card:
    item, book, new_sb = quote.item, quote.book, quote.new_sb
    now, after = item.points_hundredths, item.points_hundredths + quote.hundredths
    buttons = [_accept(quote, "Repair", "shop.repair", "shop.requote_repair")]
    new = "No shop sells another like it."
    if new_sb is not None and item.weapon:
        cheaper = ", which is less than the repair" if new_sb < quote.price_sb else ""
        new = f"A new one costs {format_money(new_sb, book)}{cheaper}."
        buttons.append(Button("Price a new one", route("shop.replace", quote.who.id, item.id)))
    text = lines(
        f"### Repair {goods(item.name, 1, book, item.grade)}: {format_money(quote.price_sb, book)}",
        _repriced(quote),
        f"From {points(now)} to **{points(after)}** points, of {points(item.original_hundredths)}.",
        new,
        _wallet(quote),
    )
    return Card([text, buttons], _tone(quote), replaces=replaces)


def _range(grade: Grade) -> str:
    return f"{grade.low} to {grade.high} points"


def _repriced(quote: Quote | RepairQuote) -> str | None:
    if quote.was_sb is None:
        return None
    was = format_money(quote.was_sb, quote.book)
    return f"⚠️ **The price has changed** from {was}. Nothing has been paid."


def _wallet(quote: Quote | RepairQuote) -> str:
    left_sb = quote.wallet_sb - quote.price_sb
    held, left = (format_money(sb, quote.book) for sb in (quote.wallet_sb, abs(left_sb)))
    outcome = f"which is **{left} short**" if left_sb < 0 else f"and would have **{left}** left"
    return f"{name(quote.who)} has {held}, {outcome}."


def _accept(quote: Quote | RepairQuote, label: str, verb: str, refresh_verb: str) -> Button:
    if quote.price_sb > quote.wallet_sb:
        return Button("Refresh", route(refresh_verb, quote.offer_id))
    price = format_money(quote.price_sb, quote.book)
    return Button(f"{label} for {price}", route(verb, quote.offer_id), Style.ACCEPT)


def _tone(quote: Quote | RepairQuote) -> Tone:
    troubled = quote.was_sb is not None or quote.price_sb > quote.wallet_sb
    return Tone.WARNING if troubled else Tone.MONEY
