"""Dice, against the d20 library."""

from timeit import repeat

from benchmarks import peers
from benchmarks.figures import at_least, heading
from wergild.rules.dice import SystemDice, parse

EXPRESSIONS = ("1d100", "1d8+1+1d6", "3d6", "4d6kh3", "(2d6+6)*10")
_ROUNDS = 3


def _seconds(expression: str, *, cached: bool) -> float:
    dice, read = SystemDice(), parse if cached else parse.__wrapped__
    return min(repeat(lambda: read(expression).roll(dice).total, number=2000, repeat=5)) / 2000


async def measure() -> None:
    heading(f"Dice against d20: one roll of each of {', '.join(EXPRESSIONS)}")
    ours, theirs = [], []
    for _ in range(_ROUNDS):
        ours.append([sum(_seconds(e, cached=c) for e in EXPRESSIONS) for c in (True, False)])
        theirs.append(peers.run("d20_dice", *EXPRESSIONS))
    for at, (what, goal) in enumerate((("cached", 3), ("uncached", 5))):
        us, d20 = (min(each[at] for each in side) * 1e6 for side in (ours, theirs))
        at_least(what, f"{us:.1f} us against {d20:.1f} us", d20 / us, goal)
