"""The words for a rolled character: what was chosen, how often they were rerolled, every die."""

from collections.abc import Iterable
from itertools import groupby

from wergild.game.events.creation import CharacterRolled
from wergild.rules.creation import Throw, Wishes
from wergild_cogs.cards.lines.line import Line
from wergild_cogs.cards.words import counted, dotted, lines, listed, plain, rolled, small_rows


def line(event: CharacterRolled) -> Line:
    about = plain(f"{listed(event.classes)} of {event.nation}") + ", a sorcerer" * event.sorcerer
    tries = tally(event.wishes, event.rerolls, event.restarts)
    scores = [f"{each} **{score}**" for each, score in event.attributes.items()]
    return Line(
        lines(
            f"**{about}**",
            dotted(*scores[:4]),
            dotted(*scores[4:]),
            tries,
            *dice_lines(event.throws),
        )
    )


def tally(wishes: Wishes, rerolls: int, restarts: int) -> str:
    again = f" ({restarts:,} by starting again)" * bool(restarts)
    tries = f"**{counted(rerolls, 'reroll')}**{again}" if rerolls else "No rerolls"
    chosen = listed(filter(None, [wishes.nation, wishes.character_class]))
    return dotted(f"🎲 {tries}", chosen and f"chosen, not rolled: {plain(chosen)}")


def dice_lines(throws: Iterable[Throw]) -> list[str]:
    """In small print, starting afresh with each nation or class that called for dice."""
    rows = []
    for source, group in groupby(throws, lambda each: each.source):
        first, *rest = map(_throw, group)
        titled = f"**{plain(source)}** {first}" if source else first
        rows += small_rows([titled, *rest])
    return rows


def _throw(throw: Throw) -> str:
    subject, roll = plain(throw.subject), throw.roll
    if throw.chance is not None:
        verdict = "yes" if roll.total <= throw.chance else "no"
        return f"{subject} {roll.total} vs {throw.chance}%: {verdict}"
    if not roll.dice:
        return f"{subject} {roll.total:+}"
    times = f", ×{throw.times}" if throw.times else ""
    bare = [die.face for die in roll.dice] == [abs(roll.total)]
    shown = f"{plain(roll.formula)} = {roll.total}" if bare else rolled(roll)
    return f"{subject} {shown}{times}{f': {plain(throw.row)}' if throw.row else ''}"
