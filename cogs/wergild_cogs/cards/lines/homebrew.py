"""The words for changes to a server's rulebook."""

from wergild.game.events.homebrew import HomebrewChanged
from wergild.rules.homebrew.differences import Difference
from wergild_cogs.cards.lines.line import Line
from wergild_cogs.cards.words import dotted, plain


def worded(difference: Difference) -> str:
    """As plain text."""
    table = difference.table.replace("_", " ")
    subject = f"{difference.name} ({table})" if difference.name else table.capitalize()
    return " ".join(": ".join(filter(None, (subject, difference.detail))).split())


def entries(count: int) -> str:
    return f"{count:,} {'entry' if count == 1 else 'entries'}"


def line(event: HomebrewChanged) -> Line:
    told = [f"{each.verb} {plain(worded(each))}" for each in event.wares]
    if event.to_default:
        return Line("📖 The rulebook is the default again", dotted(*told))
    if event.entries == len(told) == 1:
        return Line(f"📖 {event.wares[0].verb}: {plain(event.wares[0].name)}", _detail(event))
    return Line(f"📖 The rulebook changes in {entries(event.entries)}", dotted(*told))


def _detail(event: HomebrewChanged) -> str:
    return plain(" ".join(event.wares[0].detail.split()))
