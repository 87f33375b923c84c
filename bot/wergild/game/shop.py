"""Browsing the shop, and buying from it: a quote, then one tap."""

from dataclasses import dataclass, replace

from wergild.game import gear, offers, outfitting, purses, roster
from wergild.game.act import Act
from wergild.game.actions import action, draft, query
from wergild.game.events.gear import Bought
from wergild.game.game import Caller
from wergild.game.secrecy import Report
from wergild.rules.arms import unwieldy
from wergild.rules.book import Rulebook
from wergild.rules.book.arms import Weapon
from wergild.rules.book.trade import Grade
from wergild.rules.catalogue import category, category_called, lot_for_sale, on_sale, valid_quantity
from wergild.rules.character import Character, Who
from wergild.rules.events.combat import Unwieldy
from wergild.rules.gear import Place
from wergild.rules.names import suggest
from wergild.rules.numerals import plain, read_number
from wergild.rules.prices import AnyWare, Lot, asking_price_sb, replacement
from wergild.rules.refusal import Refusal
from wergild.store.ledger import WORLD


class StaleQuote(Refusal):
    """The quote no longer holds. Raising it takes back the tap, so that it can be priced again."""


@dataclass(frozen=True)
class Shelf:
    """One category of the shop, with the price of one of each ware. Quotes are for `shopper`."""

    category: str
    categories: tuple[str, ...]
    wares: tuple[tuple[AnyWare, int], ...]
    shopper: Who | None
    wallet_sb: int
    book: Rulebook


@dataclass(frozen=True)
class Purchase:
    """The terms of a quote."""

    character_id: int
    ware: str
    quantity: int
    grade: str | None
    price_sb: int


@dataclass(frozen=True)
class Quote:
    """`grades` price the same lot in each grade on sale. `was_sb` is a stale quote's price."""

    offer_id: int
    who: Who
    lot: Lot
    price_sb: int
    wallet_sb: int
    grades: tuple[tuple[Grade, int], ...]
    unwieldy: Unwieldy | None
    book: Rulebook
    was_sb: int | None = None


def price_sb(act: Act, lot: Lot) -> int:
    """What this server's shop asks today. Every quote and every sale is priced here."""
    return asking_price_sb(lot, act.book)


@query
async def browse(act: Act, typed: str | None, who: str | int | None) -> Shelf:
    stock = on_sale(act.book)
    categories = tuple(dict.fromkeys(map(category, stock)))
    chosen = category_called(typed, categories) if typed else categories[0]
    shopper = await gear.able(act, who) if who else await roster.active(act)
    wallet_sb = await act.ledger.balance_sb(shopper.id) if shopper else 0
    wares = tuple((ware, price_sb(act, Lot(ware))) for ware in stock if category(ware) == chosen)
    return Shelf(chosen, categories, wares, shopper.who if shopper else None, wallet_sb, act.book)


@draft
async def quote(
    act: Act, item: str, quantity: int | None, quality: str | None, who: str | int | None
) -> Quote:
    buyer = await gear.able(act, who)
    return await _quote(act, buyer, lot_for_sale(item, quantity, quality, act.book))


@draft
async def quote_replacement(act: Act, character_id: int, item_id: int) -> Quote:
    buyer = await gear.able(act, character_id)
    item = gear.still_owned(buyer, item_id)
    lot = replacement(item, act.book)
    if lot is None:
        raise Refusal(f"No shop sells another like the {item.name}.")
    return await _quote(act, buyer, lot)


@draft
async def requote(
    act: Act, offer_id: int, *, quantity: str | None = None, quality: str | None = None
) -> Quote:
    """Withdraw a quote for a fresh one, perhaps of another quantity or grade."""
    offer, old = await offers.read(act, offer_id, Purchase)
    buyer = await gear.able(act, old.character_id)
    count = old.quantity if quantity is None else _count(quantity)
    offers.withdraw(act, offer)
    fresh = await _quote(act, buyer, lot_for_sale(old.ware, count, quality or old.grade, act.book))
    repriced = quantity is None and quality is None and fresh.price_sb != old.price_sb
    return replace(fresh, was_sb=old.price_sb) if repriced else fresh


def _count(typed: str) -> int:
    return valid_quantity(read_number(plain(typed, "A quantity")))


async def _quote(act: Act, buyer: Character, lot: Lot) -> Quote:
    outfitting.require_room(act, buyer, lot)
    ware, book, asked_sb = lot.ware, act.book, price_sb(act, lot)
    terms = Purchase(buyer.id, ware.name, lot.quantity, lot.grade_name, asked_sb)
    sold = [grade for grade in book.grades if grade.sold and lot.grade]
    return Quote(
        offers.make(act, terms, character_id=buyer.id),
        buyer.who,
        lot,
        asked_sb,
        await act.ledger.balance_sb(buyer.id),
        tuple((grade, price_sb(act, replace(lot, grade=grade))) for grade in sold),
        unwieldy(buyer, ware.name, ware.uses[0], book) if isinstance(ware, Weapon) else None,
        book,
    )


async def accept(caller: Caller, offer_id: int) -> Report | Quote:
    """The purchase or, if the price has moved either way, a fresh quote and no purchase."""
    try:
        return await buy(caller, offer_id)
    except StaleQuote:
        return await requote(caller, offer_id)


@action
async def buy(act: Act, offer_id: int) -> None:
    terms = await offers.take(act, offer_id, Purchase)
    buyer = await gear.able(act, terms.character_id)
    lot = lot_for_sale(terms.ware, terms.quantity, terms.grade, act.book)
    if price_sb(act, lot) != terms.price_sb or lot.ware.name != terms.ware:
        raise StaleQuote("The price has changed, so nothing was bought.")
    await purses.transfer(act, buyer.id, WORLD, terms.price_sb)
    items = await outfitting.receive(act, buyer, lot, terms.price_sb)
    act.tell(
        Bought(
            buyer.who,
            terms.ware,
            terms.quantity,
            terms.grade,
            terms.price_sb,
            await act.ledger.balance_sb(buyer.id),
            outfitting.points_of(items),
            readied=items[0].place is Place.READY,
        )
    )


@query
async def complete(act: Act, typed: str) -> list[str]:
    return suggest(typed, [ware.name for ware in on_sale(act.book)], str)


@query
async def complete_category(act: Act, typed: str) -> list[str]:
    return suggest(typed, dict.fromkeys(map(category, on_sale(act.book))), str)
