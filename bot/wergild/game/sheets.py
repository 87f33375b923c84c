"""Looking at a character's sheet, or taking a copy of it, as far as the caller may."""

import json
from dataclasses import dataclass, replace
from decimal import Decimal

from pydantic import TypeAdapter

from wergild.game import kits, roster
from wergild.game.act import Act
from wergild.game.actions import query
from wergild.rules.book import Rulebook
from wergild.rules.character import Character, Health, Status, Who, health, vitals
from wergild.rules.kit import Kit

EXPORT_FORMAT = 1
_CHARACTER = TypeAdapter(Character)


@dataclass(frozen=True)
class SheetView:
    """For a player, `character` has no effect of poison: `status` and `poisoned` tell of those."""

    character: Character
    status: Status
    poisoned: bool
    wallet_sb: int
    waiting: dict[int, Kit]
    controlled: bool
    for_gm: bool
    book: Rulebook


@dataclass(frozen=True)
class Glimpse:
    """All that a player sees of an NPC."""

    who: Who
    health: Health


@dataclass(frozen=True)
class Export:
    name: str
    content: bytes


@query
async def show(act: Act, character: str | int | None) -> SheetView | Glimpse:
    found = await roster.meant(act, character)
    if found.npc and not act.is_gm:
        return Glimpse(found.who, health(found, act.book))
    return await _view(act, found)


@query
async def export(act: Act, character: str | None) -> Export:
    found = await roster.named_or_active(act, character)
    if found.npc:
        act.require_gm("export an NPC")
    return Export(found.name, _exported(await _view(act, found)).encode())


async def _view(act: Act, character: Character) -> SheetView:
    harmless = tuple(effect for effect in character.effects if effect.poison is None)
    ticks = tuple(tick for tick in character.ticks if not tick.secret)
    return SheetView(
        character if act.is_gm else replace(character, effects=harmless, ticks=ticks),
        character.status,
        poisoned=harmless != character.effects,
        wallet_sb=await act.ledger.balance_sb(character.id),
        waiting=await kits.waiting(act, character.id),
        controlled=roster.controls(act, character),
        for_gm=act.is_gm,
        book=act.book,
    )


def _exported(view: SheetView) -> str:
    """The keys that scripts rely on come first, then every field of the character."""
    whole = _CHARACTER.dump_python(view.character, mode="json")
    now = vitals(view.character, view.book)
    gear = [
        {
            "name": item.name,
            "quantity": item.quantity,
            "quality": item.grade,
            "points": _points(item.points_hundredths) if item.grade else None,
            "broken": item.broken,
        }
        | fields
        for item, fields in zip(view.character.gear, whole.pop("gear"), strict=True)
    ]
    promised = {
        "format": EXPORT_FORMAT,
        "name": view.character.name,
        "attributes": whole["sheet"].pop("attributes"),
        "current": {
            "hp": now.hp,
            "max_hp": now.max_hp,
            "DEX": now.dex,
            "status": view.status,
            "poisoned": view.poisoned,
        },
        "wallet_sb": view.wallet_sb,
        "gear": gear,
    }
    return json.dumps(promised | whole, ensure_ascii=False, indent=2)


def _points(hundredths: int) -> str:
    return str(Decimal(hundredths) / 100)
