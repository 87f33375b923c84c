"""The chances of a d100 check, and of a contest on the resistance table."""

from fractions import Fraction

from wergild.rules.book import Rulebook
from wergild.rules.checks import Outcome, check, resist
from wergild.rules.odds.unseen import EveryFace


def check_odds(chance: int) -> dict[Outcome, Fraction]:
    dice, odds = EveryFace(), dict.fromkeys(Outcome, Fraction())
    for outcome, share in dice.walk(lambda: check(chance, dice).outcome):
        odds[outcome] += share
    return odds


def chance_to_overcome(active: int, passive: int, book: Rulebook) -> Fraction:
    dice = EveryFace()
    endings = dice.walk(lambda: resist(active, passive, book, dice).overcome)
    return sum((share for overcome, share in endings if overcome), Fraction())
