"""Importing characters: a preview of what was understood, then one tap.

The text is read on a thread between two transactions, so that a large file holds nobody up.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from wergild.game import offers
from wergild.game.act import Act
from wergild.game.actions import action, draft, query
from wergild.game.cast import enrolment, kits
from wergild.game.cast.enrolment import Casting
from wergild.game.events.characters import Benched, Enrolled, KitAsked, KitGiven, Mustered
from wergild.game.game import Caller
from wergild.game.secrecy import Report
from wergild.rules.book import Rulebook
from wergild.rules.character import Character
from wergild.rules.kit import outfitted
from wergild.rules.money import parse_hoard
from wergild.rules.refusal import Refusal
from wergild.rules.sheetfile import Recruit, read_recruits


@dataclass(frozen=True)
class Pasted:
    """The text of a form or a file as it was sent, whether or not it can be read."""

    text: str
    casting: Casting


@dataclass(frozen=True)
class Arrival:
    character: Character
    money: str | None


@dataclass(frozen=True)
class Preview:
    """Each character has their gear, though it `waits` for a GM."""

    offer_id: int
    arrivals: tuple[Arrival, ...]
    unread: tuple[str, ...]
    waits: bool
    book: Rulebook


@query
async def check(act: Act, casting: Casting) -> Rulebook:
    """Refuse before anything is typed, if the import could never go through."""
    enrolment.owner_for(act, casting)
    await enrolment.check_room(act)
    return act.book


async def preview(caller: Caller, pasted: Pasted) -> Preview:
    book = await check(caller, pasted.casting)
    return await _offer(caller, pasted, await asyncio.to_thread(read_recruits, pasted.text, book))


async def accept(caller: Caller, offer_id: int) -> Report:
    text = (await kept(caller, offer_id)).text
    recruits = await asyncio.to_thread(read_recruits, text, await _rulebook(caller))
    return await bring_in(caller, offer_id, recruits)


@draft
async def keep(act: Act, pasted: Pasted) -> int:
    """Hold on to text that was refused, so that it need not be typed again."""
    return offers.make(act, pasted)


@query
async def kept(act: Act, offer_id: int) -> Pasted:
    _, pasted = await offers.own(act, offer_id, Pasted, "sent that text can import or change it")
    return pasted


@query
async def _rulebook(act: Act) -> Rulebook:
    return act.book


@draft
async def _offer(act: Act, pasted: Pasted, recruits: list[Recruit]) -> Preview:
    await enrolment.check_room(act, len(recruits))
    arrivals = []
    for recruit in recruits:
        with _naming_the_row(recruit):
            character = _cast(act, recruit, pasted.casting)
            await enrolment.check_name(act, character.name)
        arrivals.append(Arrival(outfitted(character, recruit.kit, act.book), recruit.money))
    unread = tuple(dict.fromkeys(line for recruit in recruits for line in recruit.unread))
    waits = kits.needs_approval(act) and any(each.kit or each.money for each in recruits)
    return Preview(offers.make(act, pasted), tuple(arrivals), unread, waits, act.book)


@action
async def bring_in(act: Act, offer_id: int, recruits: list[Recruit]) -> None:
    pasted = await offers.take(act, offer_id, Pasted)
    await enrolment.check_room(act, len(recruits))
    joined = []
    for recruit in recruits:
        with _naming_the_row(recruit):
            character = _cast(act, recruit, pasted.casting)
            typed = None if recruit.restored else recruit.money
            money_sb, rolls = parse_hoard(typed or "0", act.book, zero=True).roll(act.dice)
            kit = replace(recruit.kit, money_sb=recruit.kit.money_sb + money_sb)
            joined.append(await enrolment.admit(act, character, kit, rolls))
    if len(joined) > 1:
        _tell_together(act, joined)


def _cast(act: Act, recruit: Recruit, casting: Casting) -> Character:
    """An exported NPC stays one, unless the GM gives them an owner."""
    filed = recruit.character
    if filed.npc and casting.owner_id is None:
        casting = Casting(npc=True)
    character = enrolment.cast(act, filed, casting)
    enrolment.check_bounty(filed.sheet, npc=casting.npc)
    if filed.sheet.purse and not act.is_gm:
        raise Refusal("Only the GM can roll for money. Type a fixed amount, as in “Money: 300 LB”.")
    if recruit.restored and filed.npc == casting.npc:
        character = replace(
            character, stance=filed.stance, revealed=filed.revealed or not filed.npc
        )
    return character if casting.npc else replace(character, sheet=replace(filed.sheet, purse=None))


def _tell_together(act: Act, joined: list[Character]) -> None:
    """One headline stands for every arrival, so each kit must say whose it is."""
    act.events = [
        replace(event, among=True) if isinstance(event, KitAsked | KitGiven) else event
        for event in act.events
        if not isinstance(event, Enrolled | Benched)
    ]
    first, *others = joined
    act.headline(Mustered(first.who, tuple(each.who for each in others), first.owner_id))


@contextmanager
def _naming_the_row(recruit: Recruit) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if recruit.row is None:
            raise
        raise Refusal(f"Row {recruit.row}: {refusal}") from None
