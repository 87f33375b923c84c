"""The previews, forms and lists of /character."""

import re

from wergild.game.cast.characters import Cast, CastLine, Farewell
from wergild.game.cast.edits import Editing
from wergild.game.cast.imports import Arrival, Pasted, Preview
from wergild.game.cast.sheets import Export
from wergild.rules.book import Rulebook
from wergild.rules.character import hit_points
from wergild.rules.money import format_money
from wergild.rules.names import fold
from wergild_cogs.cards.card import (
    Button,
    Card,
    Field,
    File,
    Form,
    Menu,
    Option,
    Style,
    Tone,
    route,
)
from wergild_cogs.cards.particulars import heading, health_bar, sections
from wergild_cogs.cards.words import counted, dotted, lines, name, plain

TEXT = "text"
_MOST_IN_FORM = 4000
_EXAMPLE = "Name: Tarn\nSTR 13 CON 12 SIZ 12 INT 11 POW 10 DEX 12 CHA 9\nBroadsword 60/50\nDodge 40"


def fits_form(text: str) -> bool:
    return len(text.encode("utf-16-le")) // 2 <= _MOST_IN_FORM


def paste_form(pasted: Pasted) -> Form:
    casting = pasted.casting
    target = route("character.paste", int(casting.npc), casting.owner_id or 0)
    field = Field(TEXT, "Stat block", pasted.text, _EXAMPLE, long=True)
    return Form("Import an NPC" if casting.npc else "Import a character", target, [field])


def preview_card(preview: Preview, text: str) -> Card:
    """Unread lines come first, so that a long sheet cannot push them off the card."""
    first, book = preview.arrivals[0], preview.book
    character, count = first.character, len(preview.arrivals)
    unread = [f"- {plain(line)}" for line in preview.unread]
    npc = f"{'A revealed' if character.revealed else 'An unrevealed'} NPC."
    whose = f"Played by <@{character.owner_id}>."
    if count == 1:
        title = lines(heading(character), health_bar(character, book))
        body = [*sections(character, book), first.money and f"**Money** {plain(first.money)}"]
        waits = " The sheet works at once; its money and gear wait for a GM."
    else:
        title, npc = f"### {count} characters", "Unrevealed NPCs."
        body = [lines(*(_arrival(each, book) for each in preview.arrivals))]
        waits = " The sheets work at once; their money and gear wait for a GM."
    label = "Import" if count == 1 else f"Import all {count}"
    buttons = [Button(label, route("character.import", preview.offer_id), Style.ACCEPT)]
    if fits_form(text):
        buttons.append(Button("Change the text", route("character.repaste", preview.offer_id)))
    blocks = [
        title,
        lines("⚠️ **Not understood**", *unread) if unread else "",
        *filter(None, body),
        f"-# {npc if character.npc else whose}{waits * preview.waits}",
    ]
    return Card([*blocks, buttons], Tone.WARNING if unread else Tone.PLAIN, replaces=True)


def _arrival(arrival: Arrival, book: Rulebook) -> str:
    """One row of a spreadsheet, with every figure that was read from it in small print."""
    character, sheet = arrival.character, arrival.character.sheet
    figures = dotted(
        " ".join(f"{attribute} {score}" for attribute, score in sheet.attributes.items()),
        *(f"{t.weapon} {_chance(t.attack)}/{_chance(t.parry)}" for t in sheet.training),
        *(f"{skill} {total}" for skill, total in sheet.skills.items()),
    )
    gear = ", ".join(item.name for item in character.gear)
    summary = dotted(f"{hit_points(character, book)} HP", gear, arrival.money)
    return lines(
        f"**{name(character.who)}** · {plain(summary)}", figures and f"-# {plain(figures)}"
    )


def _chance(total: int | None) -> str:
    return "–" if total is None else str(total)


def edit_form(offer_id: int, editing: Editing) -> Form | Card:
    who = editing.opened.name
    if fits_form(editing.text):
        field = Field(TEXT, "Sheet", editing.text, long=True)
        return Form(f"Edit {who}", route("character.save", offer_id), [field])
    advice = (
        f"{plain(who)}'s sheet is longer than the {_MOST_IN_FORM:,} characters that a form holds. "
        "Change this file, then send it back with the `file` option of `/character edit`."
    )
    return Card([advice, File(f"{_file_name(who)}.txt", editing.text.encode())])


def export_card(export: Export) -> Card:
    return Card(
        [f"### {plain(export.name)}", File(f"{_file_name(export.name)}.json", export.content)]
    )


def _file_name(character: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", fold(character))) or "character"


def farewell_card(farewell: Farewell) -> Card:
    who, money = name(farewell.who), format_money(farewell.wallet_sb, farewell.book)
    heir = "goes back to the world" if farewell.who.npc else "goes to the party purse"
    gear = f"Their gear ({counted(farewell.items, 'line')}) leaves with them."
    text = lines(
        f"### Retire {who}?",
        "They leave the game, and their name is free again.",
        f"Their {money} {heir}." if farewell.wallet_sb else "Their wallet is empty.",
        f"{gear} To keep any, use `/gear give` first." if farewell.items else None,
    )
    buttons = [Button("Retire", route("character.retire", farewell.offer_id), Style.ACCEPT)]
    return Card([text, buttons], Tone.WARNING)


def cast_card(cast: Cast, *, replaces: bool = False) -> Card:
    if not cast.total:
        text = "There are no characters yet. Bring one in with `/character import`."
        return Card([text], Tone.QUIET, replaces=replaces)
    paged = cast.pages > 1
    footer = dotted(counted(cast.total, "character"), f"page {cast.page} of {cast.pages}" * paged)
    options = [Option(each.who.name, str(each.who.id)) for each in cast.lines]
    turns = [
        Button("Previous", route("character.list", cast.page - 1), disabled=cast.page == 1),
        Button("Next", route("character.list", cast.page + 1), disabled=cast.page == cast.pages),
    ]
    text = lines("### Characters", *map(_cast_line, cast.lines), f"-# {footer}")
    menu = Menu("Show a sheet", route("character.pick"), options)
    return Card([text, menu, _attendance(cast), turns if paged else []], replaces=replaces)


def _attendance(cast: Cast) -> list[Button]:
    return [
        Button(
            f"{each.who.name} is {'back' if each.absent else 'absent'}",
            route("character.attend", each.owner_id, int(not each.absent), cast.page),
        )
        for each in cast.lines
        if cast.for_gm and each.owner_id and each.active and not each.dead
    ]


def _cast_line(line: CastLine) -> str:
    state = f"{line.vitals.hp}/{line.vitals.max_hp} HP" if line.vitals else line.health
    return dotted(
        f"**{name(line.who)}**",
        "dead" if line.dead else state,
        "NPC" if line.who.npc else f"<@{line.owner_id}>",
        "active" * (line.active and not line.dead),
        "absent" * line.absent,
        "unrevealed" * line.hidden,
        "⏳ waiting for a GM" * line.waiting,
    )
