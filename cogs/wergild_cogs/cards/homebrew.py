"""The exported rulebook, the preview of a change to it, and the form for one item."""

from wergild.game.homebrew import Export, Preview, TypedWare
from wergild.rules.homebrew.differences import Verb
from wergild.rules.homebrew.wares import Kind
from wergild_cogs.cards.card import Block, Button, Card, Field, File, Form, Style, Tone, route
from wergild_cogs.cards.lines.homebrew import entries, worded
from wergild_cogs.cards.words import lines, plain, shortened

_MOST_SHOWN = 6
_WIDEST = 100
_FIELDS = {
    Kind.GOOD: [("group", "Shelf in the shop", "Food"), ("unit", "Sold by the", "pound")],
    Kind.ARMOUR: [("dice", "Damage stopped", "1D8-1")],
    Kind.WEAPON: [
        ("dice", "Damage", "1D8+1"),
        ("hands", "Hands", "1"),
        ("strength", "STR needed", "9"),
    ],
}

MISFIT = Card(
    [
        lines(
            "### ⚠️ This server's homebrew is set aside",
            "It does not fit this release of Wergild, so the game is using the default rulebook.",
            "Send your file again with `/homebrew import` to see what to mend, "
            "or keep the default with `/homebrew reset`.",
        )
    ],
    Tone.WARNING,
)


def export_card(export: Export) -> Card:
    story = lines(
        "### 📖 This server's rulebook",
        "Edit either file, then send it back with `/homebrew import`.",
        "-# The TOML has every table. The CSV has the prices, for a spreadsheet.",
    )
    rulebook = File("rulebook.toml", export.toml.encode())
    return Card([story, rulebook, File("prices.csv", export.csv.encode("utf-8-sig"))])


def preview_card(preview: Preview | None, *, title: str = "", accept: str = "Apply") -> Card:
    if preview is None:
        return Card(["### 📖 Nothing would change\nThe rulebook says that already."], Tone.QUIET)
    blocks: list[Block] = [f"### 📖 {title or f'Change {entries(len(preview.differences))}?'}"]
    everything, cut = [], False
    for verb in Verb:
        told = [worded(each) for each in preview.differences if each.verb is verb]
        everything += [f"{verb}: {each}\n" for each in told]
        cut |= len(told) > _MOST_SHOWN or any(len(each) > _WIDEST for each in told)
        shown = [f"- {plain(shortened(each, _WIDEST))}" for each in told[:_MOST_SHOWN]]
        more = f"-# and {len(told) - len(shown):,} more" if len(told) > len(shown) else None
        blocks.append(lines(f"**To be {verb.lower()}: {len(told):,}**", *shown, more) * bool(told))
    if cut:
        blocks.append(File("changes.txt", "".join(everything).encode()))
    note = f"-# {preview.note} What characters own stays theirs.".replace("  ", " ")
    button = Button(accept, route("homebrew.adopt", preview.offer_id), Style.ACCEPT)
    removes = any(each.verb is Verb.REMOVED for each in preview.differences)
    return Card([*blocks, note, [button]], Tone.WARNING if removes else Tone.PLAIN)


def ware_form(typed: TypedWare) -> Form:
    asked = [("name", "Name", ""), ("price", "Price", "12 LB"), *_FIELDS[typed.kind]]
    fields = [
        Field(key, label, typed.cells.get(key, ""), hint, required=key in ("name", "price", "dice"))
        for key, label, hint in asked
    ]
    return Form(f"Homebrew {typed.kind.table}", route("homebrew.save", typed.kind), fields)
