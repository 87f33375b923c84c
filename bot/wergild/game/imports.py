"""Importing a stat block: a preview of what was understood, then one tap."""

from dataclasses import dataclass, replace

from wergild.game import enrolment, kits, offers
from wergild.game.act import Act
from wergild.game.actions import action, draft, query
from wergild.game.enrolment import Casting
from wergild.rules.book import Rulebook
from wergild.rules.character import Character
from wergild.rules.kit import Kit, outfitted
from wergild.rules.money import parse_hoard
from wergild.rules.refusal import Refusal
from wergild.rules.statblock import Statblock, read_statblock


@dataclass(frozen=True)
class Pasted:
    """A stat block as it was sent, whether or not it can be read."""

    text: str
    casting: Casting


@dataclass(frozen=True)
class Preview:
    """`character` has the gear, though it `waits` for a GM."""

    offer_id: int
    character: Character
    money: str | None
    unread: tuple[str, ...]
    waits: bool
    book: Rulebook


@query
async def check(act: Act, casting: Casting) -> None:
    """Refuse before anything is typed, if the import could never go through."""
    enrolment.owner_for(act, casting)
    await enrolment.check_room(act)


@draft
async def preview(act: Act, pasted: Pasted) -> Preview:
    owner_id = enrolment.owner_for(act, pasted.casting)
    block = _read(act, pasted)
    await enrolment.check_name(act, block.name)
    kit = Kit(block.weapons, block.armour)
    recruit = replace(_recruit(block), npc=pasted.casting.npc, owner_id=owner_id)
    waits = kits.needs_approval(act) and bool(kit or block.money)
    shown = outfitted(recruit, kit, act.book)
    return Preview(offers.make(act, pasted), shown, block.money, block.unread, waits, act.book)


@action
async def accept(act: Act, offer_id: int) -> None:
    pasted = await offers.take(act, offer_id, Pasted)
    block = _read(act, pasted)
    money_sb, rolls = parse_hoard(block.money or "0", act.book, zero=True).roll(act.dice)
    kit = Kit(block.weapons, block.armour, money_sb)
    await enrolment.enrol(act, _recruit(block), kit, pasted.casting, rolls)


@draft
async def keep(act: Act, pasted: Pasted) -> int:
    """Hold on to text that was refused, so that it need not be typed again."""
    return offers.make(act, pasted)


@query
async def kept(act: Act, offer_id: int) -> Pasted:
    offer, pasted = await offers.read(act, offer_id, Pasted)
    if offer.user_id != act.caller.user_id:
        raise Refusal("Only the person who sent that text can change it.")
    return pasted


def _read(act: Act, pasted: Pasted) -> Statblock:
    block, npc = read_statblock(pasted.text, act.book), pasted.casting.npc
    enrolment.check_bounty(block.sheet, npc=npc)
    if block.sheet.purse and not act.is_gm:
        raise Refusal("Only the GM can roll for money. Type a fixed amount, as in “Money: 300 LB”.")
    return block if npc else replace(block, sheet=replace(block.sheet, purse=None))


def _recruit(block: Statblock) -> Character:
    notes = "\n".join(filter(None, [block.epithet, block.sheet.notes]))
    return Character(0, block.name, replace(block.sheet, notes=notes))
