"""A page of the log, and the spread of the server's d100 rolls."""

from wergild.game.history.log import Logged, LogPage, SpreadView
from wergild.rules.book import Rulebook
from wergild.rules.spread import BAND, FEWEST_ROLLS, Fairness
from wergild_cogs.cards.card import Button, Card, Menu, Option, Tone, route
from wergild_cogs.cards.lines import gist, lines_for
from wergild_cogs.cards.report import story
from wergild_cogs.cards.words import counted, dotted, lines, mention, name, unmarked

_BAR = 12
_VERDICTS = {
    Fairness.TOO_FEW: f"Too few rolls to judge: that takes {FEWEST_ROLLS}.",
    Fairness.FAIR: "This is how a fair die falls.",
    Fairness.UNUSUAL: "Uneven, but a fair die does this up to 1 time in 20.",
    Fairness.SUSPECT: "Very uneven: a fair die does this less than 1 time in 1,000.",
}


def log_card(page: LogPage, *, replaces: bool = False) -> Card:
    heading = f"### {name(page.who)}'s log" if page.who else "### Log"
    whose, entries = page.who.id if page.who else 0, page.entries
    latest = Button("Latest" if page.newer else "Refresh", route("log.older", whose, 0))
    if not entries:
        return Card([heading, "Nothing to show yet.", [latest]], Tone.QUIET, replaces=replaces)
    undoable = [
        Option(f"{each.entry_id}: {unmarked(gist(each.events[0], page.book))}", str(each.entry_id))
        for each in entries
        if each.can_undo
    ]
    turning = [
        Button("Newer", route("log.newer", whose, entries[0].entry_id), disabled=not page.newer),
        Button("Older", route("log.older", whose, entries[-1].entry_id), disabled=not page.older),
        latest,
    ]
    extras = [
        Button("Export CSV", route("log.export", whose, 0)),
        Button("Are the dice fair?", route("log.spread")),
    ]
    return Card(
        [
            heading,
            "\n\n".join(_entry(each, page.book) for each in entries),
            Menu("Undo an entry…", route("log.undo"), undoable),
            turning,
            extras,
        ],
        replaces=replaces,
    )


def _entry(entry: Logged, book: Rulebook) -> str:
    undone = f"↩️ **undone** by #{entry.undone_by}" if entry.undone_by else None
    stamp = dotted(f"**#{entry.entry_id}**", f"<t:{entry.at}:R>", mention(entry.user_id), undone)
    return lines(stamp, story(lines_for(entry.events, book)))


def spread_card(view: SpreadView) -> Card:
    spread = view.spread
    scope = "Secret and NPC rolls count too." if view.for_gm else "Only open rolls count."
    heading = f"### {counted(spread.rolls, 'd100 roll')} on this server"
    verdict = _VERDICTS[spread.fairness]
    if not spread.rolls:
        return Card([lines(heading, verdict, f"-# {scope}")], Tone.QUIET)
    bars = [
        _bar(f"{band * BAND + 1:02}–{(band + 1) * BAND}", seen, max(spread.bands))
        for band, seen in enumerate(spread.bands)
    ]
    fair = _bar("fair", spread.expected, max(spread.bands))
    judged = spread.fairness is not Fairness.TOO_FEW
    test = f"Chi-square {spread.chi_square:.1f}, with 9 degrees of freedom. " * judged
    return Card([lines(heading, verdict, "```", *bars, fair, "```", f"-# {test}{scope}")])


def _bar(label: str, rolls: float, longest: int) -> str:
    return f"{label:<6} {'█' * round(_BAR * rolls / longest):<{_BAR}} {round(rolls, 1):,}"
