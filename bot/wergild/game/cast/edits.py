"""Editing a sheet as text."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from wergild.game import offers, roster
from wergild.game.act import Act
from wergild.game.actions import action, draft, query
from wergild.game.cast import enrolment, kits
from wergild.game.events.characters import SheetAmended, SheetEdited
from wergild.rules.book import Rulebook
from wergild.rules.character import Character
from wergild.rules.dice import parse
from wergild.rules.gear import Place, readied
from wergild.rules.kit import Kit
from wergild.rules.money import parse_money
from wergild.rules.names import fold
from wergild.rules.refusal import Refusal
from wergild.rules.revision import Amendment, Page, amendments, revised
from wergild.rules.sheet import Sheet, damage_bonus
from wergild.rules.statblock import Statblock, kit_of, read_statblock, write_statblock
from wergild.rules.statblock.facts import Label, Words
from wergild.rules.statblock.reading import read_facts

_MOST_UNREAD = 5


@dataclass(frozen=True)
class Editing:
    """`opened` is the sheet that the editor started from, and `text` what they have made of it."""

    character_id: int
    opened: Page
    text: str


@draft
async def begin(act: Act, character: str | int | None) -> tuple[int, Editing]:
    editing = _fresh(act, await roster.acting(act, character))
    return offers.make(act, editing, character_id=editing.character_id), editing


@draft
async def resume(act: Act, character: str | None) -> int:
    """The edit that a file answers: the last that the caller began, or else a new one."""
    found = await roster.acting(act, character)
    begun = await offers.waiting(act, found.id, Editing)
    own = [editing for offer, editing in begun if offer.user_id == act.caller.user_id]
    editing = own[-1] if own else _fresh(act, found)
    return offers.make(act, editing, character_id=found.id)


@draft
async def keep(act: Act, offer_id: int, text: str) -> int:
    """Hold on to text that was refused, so that it need not be typed again."""
    editing = await _own(act, offer_id)
    return offers.make(act, replace(editing, text=text), character_id=editing.character_id)


@query
async def kept(act: Act, offer_id: int) -> Editing:
    return await _own(act, offer_id)


@action
async def save(act: Act, offer_id: int, text: str) -> None:
    editing = await offers.take(act, offer_id, Editing)
    before = await roster.acting(act, editing.character_id)
    block = _read(text, act.book)
    enrolment.check_bounty(block.sheet, npc=before.npc)
    kit = await _new_kit(act, before, editing.opened, block, text)
    typed = Page(block.name, _typed_sheet(block, before, kit, act.book))
    after = revised(before, editing.opened, typed, act.book)
    changes = amendments(before, after, act.book)
    if block.armour and not kit.armour:
        after, donned = _wearing(after, block.armour.name, act.book)
        changes += donned
    if not (changes or kit):
        raise Refusal(f"That changes nothing on {before.name}'s sheet.")
    act.tell(SheetEdited(after.who), *([SheetAmended(after.who, changes)] if changes else []))
    if after.name != before.name:
        await enrolment.claim_name(act, after.who)
    await kits.provide(act, await act.save(after), kit)
    for offer, _ in await offers.waiting(act, before.id, Editing):
        if offer.user_id == act.caller.user_id:
            offers.withdraw(act, offer)


def _fresh(act: Act, character: Character) -> Editing:
    text = write_statblock(character.name, character.sheet, act.book)
    return Editing(character.id, Page(character.name, character.sheet), text)


async def _own(act: Act, offer_id: int) -> Editing:
    _, editing = await offers.own(act, offer_id, Editing, "began that edit can finish it")
    return editing


def _read(text: str, book: Rulebook) -> Statblock:
    """An edit has no preview, so a line that is not understood stops it."""
    block = read_statblock(text, book)
    if block.unread:
        more = len(block.unread) - _MOST_UNREAD
        shown = [*block.unread[:_MOST_UNREAD], *([f"and {more} more"] if more > 0 else [])]
        raise Refusal("\n".join(["Nothing was saved. Correct or remove these:", *shown]))
    return block


async def _new_kit(
    act: Act, character: Character, opened: Page, block: Statblock, text: str
) -> Kit:
    """A weapon that was sold or lost does not come back because its skill is still listed."""
    asked = (await kits.waiting(act, character.id)).values()
    had = {fold(name) for kit in asked for name in kit.names}
    had |= {fold(ware.name) for item in character.gear if (ware := item.weapon or item.armour)}
    listed = had | {fold(training.weapon) for training in opened.sheet.training}
    held = (*character.gear, *(item for kit in asked for item in kit.items))
    kinds = {(fold(item.name), item.grade) for item in held}
    new = replace(
        block,
        weapons=tuple(weapon for weapon in block.weapons if fold(weapon.name) not in listed),
        armour=block.armour if block.armour and fold(block.armour.name) not in had else None,
        gear=tuple(item for item in block.gear if (fold(item.name), item.grade) not in kinds),
    )
    money_sb = await _money_sb(act, character, asked, block, text)
    return replace(kit_of(new, act.book), money_sb=money_sb)


async def _money_sb(
    act: Act, character: Character, asked: Collection[Kit], block: Statblock, text: str
) -> int:
    """What it takes to reach a typed total, counting whatever already waits for a GM."""
    if character.npc and block.sheet.purse:
        # Dice are for the NPC's copies, and leave its own wallet as it is.
        return 0
    facts = read_facts(text, act.book)
    if not any(isinstance(fact, Words) and fact.label is Label.MONEY for fact in facts):
        return 0
    wanted_sb = parse_money(block.money or "0", act.book, zero=True)
    coming_sb = sum(kit.money_sb for kit in asked) if kits.needs_approval(act) else 0
    return wanted_sb - await act.ledger.balance_sb(character.id) - coming_sb


def _typed_sheet(block: Statblock, character: Character, kit: Kit, book: Rulebook) -> Sheet:
    """Dice typed for an unlisted weapon that is not new overrule those that it was made with."""
    made = {(fold(w.name), u) for item in character.gear if (w := item.weapon) for u in w.uses}
    dice = {
        (fold(weapon.name), use.mode): use.damage
        for weapon in block.weapons
        for use in weapon.uses
        if not (book.weapon(weapon.name) or weapon in kit.weapons)
        and (fold(weapon.name), use) not in made
    }
    training = []
    for each in block.sheet.training:
        if each.damage is None and (own := dice.get((fold(each.weapon), each.mode))):
            bonus = damage_bonus(block.sheet, each.mode, book)
            whole = own if bonus == "0" else f"{own}+{bonus}".replace("+-", "-")
            each = replace(each, damage=parse(whole).text)
        training.append(each)
    notes = "\n".join(filter(None, [block.epithet, block.sheet.notes]))
    return replace(block.sheet, training=tuple(training), notes=notes)


def _wearing(
    character: Character, armour: str, book: Rulebook
) -> tuple[Character, tuple[Amendment, ...]]:
    """Listed armour that is already owned is put on."""
    suits = [item for item in character.gear if item.armour and item.armour.name == armour]
    if not suits or any(item.place is Place.READY for item in suits):
        return character, ()
    worn = replace(character, gear=readied(character.gear, suits[0], book))
    return worn, (Amendment("Wears", None, suits[0].name),)
