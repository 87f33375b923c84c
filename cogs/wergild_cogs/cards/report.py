"""The card for an action: its outcome as the heading, then every event with its dice."""

from collections.abc import Iterable

from wergild.game.secrecy import Report
from wergild_cogs.cards.card import Block, Button, Card, route
from wergild_cogs.cards.lines import lines_for
from wergild_cogs.cards.lines.line import Line
from wergild_cogs.cards.words import lines

_MOST_SHORTCUTS = 10


def report_card(report: Report, *, replaces: bool = False) -> Card:
    told = lines_for(report.events, report.book)
    buttons = [button for line in told for button in line.buttons]
    if report.withheld:
        buttons.append(Button("Details", route("details", report.entry_id)))
    menus = [line.menu for line in told if line.menu]
    blocks: list[Block] = [f"### {story(told)}", *menus, _shortcuts(told), buttons]
    return Card(
        blocks,
        told[0].tone,
        private=report.private,
        replaces=replaces,
        ping=next((line.ping for line in told if line.ping), None),
        entry_id=report.entry_id,
        lasting=report.lasting,
    )


def _shortcuts(told: Iterable[Line]) -> list[Button]:
    """Of those that read alike, the first stands for the rest until it is used."""
    by_label: dict[str, Button] = {}
    for button in filter(None, (line.shortcut for line in told)):
        by_label.setdefault(button.label, button)
    return list(by_label.values())[:_MOST_SHORTCUTS]


def story(told: Iterable[Line]) -> str:
    return lines(*(lines(line.text, line.detail and f"-# {line.detail}") for line in told))
