"""Gear that came from a file, told fully enough for a GM to know what they approve."""

from collections.abc import Iterable

from wergild.rules.book import Rulebook
from wergild.rules.gear import Dose, Item, armour_of, weapon_of
from wergild.rules.market.specials import description
from wergild.rules.money import format_money
from wergild_cogs.cards.finds import remedy_note
from wergild_cogs.cards.wares import effect
from wergild_cogs.cards.words import dotted, lines, plain, points
from wergild_cogs.cards.workings import bonus_words


def itemised(items: Iterable[Item], book: Rulebook) -> str:
    return lines(*(f"- {dotted(_title(item), plain(_item(item, book)))}" for item in items))


def _title(item: Item) -> str:
    return f"{item.quantity:,} × " * (item.quantity > 1) + f"**{plain(item.name)}**"


def _item(item: Item, book: Rulebook) -> str:
    ware, special = weapon_of(item, book) or armour_of(item, book), item.special
    worth_sb = max(item.cost_sb, item.value_sb, book.price_sb(ware) if ware else 0)
    wear = f"{points(item.points_hundredths)} of {points(item.original_hundredths)} points"
    return dotted(
        ware.name if ware and ware.name != item.name else None,
        effect(ware) if ware else None,
        f"{item.grade}, {wear}" if item.grade else None,
        "broken" * item.broken,
        f"demon, CON {item.demon_con}" if item.demon_con else None,
        None if item.repair_times is None else f"repairs ×{float(item.repair_times):g}",
        f"coated with {_dose(item.coating)}" if item.coating else None,
        _dose(item.dose) if item.dose else None,
        "cures poison" * item.antidote,
        remedy_note(item.remedy),
        f"impact {special.impact}, {item.charges} of {special.uses} charges" if special else None,
        dotted(bonus_words(special, book), description(special, book)) if special else None,
        ", ".join(special.choices) if special else None,
        f"worth {format_money(worth_sb, book)}" if worth_sb else None,
    )


def _dose(dose: Dose) -> str:
    return f"class {dose.kind} poison" + (f", potency {dose.potency}" if dose.potency else "")
