"""The preview of an undo, and the card of an action that has been undone."""

from wergild.game.history.undo import Headline, UndoPreview
from wergild.game.post import Posted
from wergild.rules.book import Rulebook
from wergild.rules.money import format_money
from wergild_cogs.cards.card import Button, Card, Style, Tone, route
from wergild_cogs.cards.lines import gist
from wergild_cogs.cards.report import report_card
from wergild_cogs.cards.words import counted, lines, plain


def preview_card(preview: UndoPreview) -> Card:
    book, later = preview.book, preview.later
    also = f"### And {counted(len(later), 'later action')}" if later else None
    refunds = (
        f"{plain(wallet)} {'gets' if sb > 0 else 'gives'} back {format_money(abs(sb), book)}"
        for wallet, sb in preview.refunds_sb
    )
    label = f"Undo all {len(later) + 1}" if later else "Undo"
    return Card(
        [
            lines("### Undo this?", _entry(preview.first, book)),
            lines(also, *(f"`{each.entry_id}` {gist(each.event, book)}" for each in later)),
            lines("### Money" if preview.refunds_sb else None, *refunds),
            [Button(label, route("undo", preview.offer_id), Style.ACCEPT)],
        ],
        Tone.WARNING,
    )


def _entry(headline: Headline, book: Rulebook) -> str:
    return f"{gist(headline.event, book)}\n-# entry {headline.entry_id} · <t:{headline.at}:R>"


def redrawn_card(posted: Posted) -> Card:
    report = posted.report
    if report and not posted.undone:
        return report_card(report)
    was = report and f"~~{gist(report.events[0], report.book)}~~"
    return Card([lines("↩️ **Undone**" if posted.undone else "-# Withdrawn.", was)], Tone.QUIET)
