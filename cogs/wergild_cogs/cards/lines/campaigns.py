"""The words for a game that has come from a file."""

from wergild.game.events.campaigns import CampaignEvent, HistoryFolded
from wergild_cogs.cards.lines.line import Line
from wergild_cogs.cards.words import counted, dotted


def log_entries(count: int) -> str:
    return f"{count:,} log {'entry' if count == 1 else 'entries'}"


def line(event: CampaignEvent) -> Line:
    if isinstance(event, HistoryFolded):
        return Line("📦 Opening balances", "Older history did not fit in the campaign file")
    paused = f"{counted(event.paused, 'schedule')} paused: resume in `/loot schedules`"
    return Line(
        "📦 A campaign replaces this server's game" if event.replaced else "📦 Campaign imported",
        dotted(
            counted(event.characters, "character"),
            log_entries(event.entries),
            paused if event.paused else None,
        ),
    )
