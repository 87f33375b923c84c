"""Giving loot: a preview for the GM, then one payout."""

from dataclasses import dataclass

from wergild.game import accounts, offers, shares
from wergild.game.act import Act
from wergild.game.actions import action, draft
from wergild.game.events.money import LootRolled, LootShared
from wergild.game.game import Caller
from wergild.game.secrecy import Report
from wergild.game.shares import Sharers
from wergild.rules.book import Rulebook
from wergild.rules.money import parse_hoard


@dataclass(frozen=True)
class LootOffer:
    """`shown_ids` are the takers that the preview named."""

    money: str
    among: Sharers
    each: bool
    shown_ids: frozenset[int]


@dataclass(frozen=True)
class Preview:
    """`least` and `most` differ only if there are dice. `again` means that the party changed."""

    offer_id: int
    money: str
    least: LootShared
    most: LootShared
    again: bool
    book: Rulebook


class _PartyChanged(Exception):
    """Takes back an acceptance whose preview no longer says who would be paid."""


@draft
async def preview(act: Act, loot: str, to: str | None = None, *, each: bool = False) -> Preview:
    act.require_gm("give loot")
    money = parse_hoard(loot, act.book).text
    return await _offer(act, money, await shares.sharers(act, to), each=each, again=False)


async def _offer(act: Act, money: str, among: Sharers, *, each: bool, again: bool) -> Preview:
    hoard, takers = parse_hoard(money, act.book), await shares.takers(act, among)
    terms = LootOffer(money, among, each, frozenset(map(accounts.id_of, takers)))
    least, most = (shares.divided(sb, takers, each=each) for sb in (hoard.low_sb, hoard.high_sb))
    return Preview(offers.make(act, terms), money, least, most, again, act.book)


async def accept(caller: Caller, offer_id: int) -> Report | Preview:
    """Pay what the preview said or, if the party has changed since, preview it again."""
    try:
        return await give(caller, offer_id)
    except _PartyChanged:
        return await _preview_again(caller, offer_id)


@action
async def give(act: Act, offer_id: int) -> None:
    act.require_gm("give loot")
    terms = await offers.take(act, offer_id, LootOffer)
    takers = await shares.takers(act, terms.among)
    if set(map(accounts.id_of, takers)) != terms.shown_ids:
        raise _PartyChanged
    pot_sb, rolls = parse_hoard(terms.money, act.book).roll(act.dice)
    await shares.pay_out(act, pot_sb, takers, each=terms.each)
    if rolls:
        act.tell(LootRolled(terms.money, rolls, terms.each))


@draft
async def _preview_again(act: Act, offer_id: int) -> Preview:
    offer, terms = await offers.read(act, offer_id, LootOffer)
    offers.withdraw(act, offer)
    return await _offer(act, terms.money, terms.among, each=terms.each, again=True)


@draft
async def cancel(act: Act, offer_id: int) -> None:
    act.require_gm("give loot")
    offer, _ = await offers.read(act, offer_id, LootOffer)
    offers.withdraw(act, offer)
