"""The answer to a tap on a fight's board, whether the table's or a private view of it."""

from dataclasses import replace

from wergild.game.combat import boards
from wergild.game.secrecy import Report
from wergild_cogs.cards.board import board_card
from wergild_cogs.cards.card import Card
from wergild_cogs.cards.report import report_card
from wergild_cogs.desk.asking import Interaction, caller


def on_private_view(interaction: Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


async def tap_card(interaction: Interaction, report: Report) -> Card:
    """The outbox cannot reach a private view, so the tap closes it and the GM gets a new one."""
    if not on_private_view(interaction):
        return report_card(report)
    view = await boards.gms_here(caller(interaction))
    fresh = board_card(view, private=True) if view else None
    return replace(report_card(report, replaces=True), aside=fresh)
