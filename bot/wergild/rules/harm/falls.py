"""The damage of a fall."""

from collections import Counter
from fractions import Fraction
from math import ceil

from wergild.rules.book import Rulebook
from wergild.rules.book.harm import Fall
from wergild.rules.dice import MAX_DICE, Dice, Pool, Roll, parse
from wergild.rules.measures import Height
from wergild.rules.refusal import Refusal


def fall_dice(height: Height, book: Rulebook) -> list[str]:
    """The dice for a fall: the table's own, and its further dice for each step beyond it."""

    def reach(row: Fall) -> Fraction:
        return Fraction(row.metres if height.metric else row.feet)

    heights, further = book.falls.heights, book.falls.further
    row = next((row for row in heights if height.amount <= reach(row)), heights[-1])
    steps = max(0, ceil((height.amount - reach(row)) / reach(further)))
    if parse(row.damage).dice_count + steps * max(1, parse(further.damage).dice_count) > MAX_DICE:
        raise Refusal(f"That fall would take more than {MAX_DICE:,} dice, which is the limit.")
    return [row.damage, *[further.damage] * steps]


def roll_fall(height: Height, book: Rulebook, dice: Dice) -> Roll:
    """The whole fall as one roll, written as 4D6 rather than 2D6+1D6+1D6."""
    parts = [parse(formula) for formula in fall_dice(height, book)]
    pools: Counter[int] = Counter()
    others = []
    for part in parts:
        if isinstance(pool := part.tree, Pool) and pool == Pool(pool.count, pool.sides):
            pools[pool.sides] += pool.count
        else:
            others.append(part.text)
    formula = "+".join([*others, *(str(Pool(count, sides)) for sides, count in pools.items())])
    rolls = [part.roll(dice) for part in parts]
    fallen = tuple(die for each in rolls for die in each.dice)
    return Roll(formula, sum(each.total for each in rolls), fallen)
