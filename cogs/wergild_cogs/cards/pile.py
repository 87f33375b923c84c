"""The pile, and the GM's ways of emptying it."""

from wergild.game.treasure.pile import Assignment, ClearancePreview, PileView
from wergild.rules.money import format_money
from wergild_cogs.cards.card import Button, Card, Menu, Option, Style, Tone, route
from wergild_cogs.cards.lines.loot import inventory, ticket
from wergild_cogs.cards.wares import paged
from wergild_cogs.cards.words import counted, lines, unmarked


def pile_card(view: PileView, page: int = 0) -> Card:
    if not view.lines:
        return Card(["### 🎒 The pile is empty"], Tone.QUIET, replaces=True)
    alike: dict[str, list[int]] = {}
    for each in view.lines:
        alike.setdefault(ticket(each.item, view.book), []).append(each.offer_id)
    shown, turns = paged(list(alike.items()), page, lambda to: route("pile", to))
    rows = [words + f" ×{len(ids)}" * (len(ids) > 1) for words, ids in shown]
    options = [Option(unmarked(words), str(ids[0])) for words, ids in shown]
    clearing = [
        Button("Sell the rest", route("pile.sell")),
        Button("Leave the rest", route("pile.leave")),
    ]
    return Card(
        [
            lines(f"### 🎒 The pile: {counted(len(view.lines), 'thing')}", *rows),
            Menu("Assign…" if view.for_gm else "Claim…", route("pile.claim"), options),
            [*turns, *(clearing if view.for_gm else ())],
        ],
        Tone.MONEY,
        replaces=True,
    )


def assignment_card(choice: Assignment) -> Card:
    line = choice.line
    buttons = [
        Button(who.name, route("pile.assign", line.offer_id, who.id)) for who in choice.party
    ]
    nobody = None if buttons else "The party is empty."
    return Card([lines(f"### Who gets {ticket(line.item, choice.book)}?", nobody), buttons])


def clearance_card(preview: ClearancePreview) -> Card:
    book, price_sb = preview.book, preview.price_sb
    deed = "Leave the rest behind" if price_sb is None else "Sell the rest"
    story = lines(
        f"### {deed}{f' for {format_money(price_sb, book)}' if price_sb else ''}?",
        inventory(preview.items, book),
        "The money is split among the party." if price_sb else None,
        f"-# No shop wants the other {preview.left}, which stay." if preview.left else None,
    )
    accept = Button(deed, route("pile.clear", preview.offer_id), Style.ACCEPT)
    return Card([story, [accept]], Tone.MONEY, replaces=True)
