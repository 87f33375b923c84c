"""What labour costs."""

import re
from fractions import Fraction
from math import ceil

from wergild.rules.book import Rulebook
from wergild.rules.numerals import NUMERAL, plain, read_number
from wergild.rules.refusal import Refusal

MAX_PERCENT = 200
MAX_WORKING_YEARS = 10


def parse_rating(text: str, book: Rulebook) -> Fraction:
    """House ruling: a bare number is a rating up to that of 100%, and a percentage beyond."""
    found = re.fullmatch(rf"(?:rating )?({NUMERAL}) ?(%|per ?cent)?", plain(text, "A skill"))
    if found:
        number, per_point = read_number(found[1]), book.ratings.percent_per_point
        percent = number if found[2] or number * per_point > 100 else number * per_point
        if 1 <= percent <= MAX_PERCENT:
            return percent / per_point
    raise Refusal(f"Give the skill as a rating, such as 3, or from 1% to {MAX_PERCENT}%.")


def working_hours(book: Rulebook) -> dict[str, int]:
    wages = book.wages
    week = wages.day_hours * wages.week_days
    return {"hour": 1, "day": wages.day_hours, "week": week, "year": week * wages.year_weeks}


def parse_hours(text: str, book: Rulebook) -> Fraction:
    """Hours of work, of which a day and a week have fewer than the calendar's."""
    units = working_hours(book)
    spellings = "h(?:ou)?rs?|h|days?|d|w(?:ee)?ks?|w|y(?:ea)?rs?|y"
    found = re.fullmatch(rf"(?:({NUMERAL}) ?|an? |one )?({spellings})", plain(text, "A job"))
    if not found:
        raise Refusal("Give the job in hours, days, weeks or years, such as 5 hours or 3 days.")
    size = next(hours for unit, hours in units.items() if unit[0] == found[2][0])
    hours = read_number(found[1] or "1") * size
    if not 0 < hours <= MAX_WORKING_YEARS * units["year"]:
        raise Refusal(f"A job takes some time, and at most {MAX_WORKING_YEARS} years.")
    return hours


def wage_sb(rating: Fraction, hours: Fraction | int, workers: int, book: Rulebook) -> int:
    wages = book.wages
    coins = Fraction(wages.per_rating) * rating * hours / wages.shift_hours
    return ceil(coins * workers * book.coin_sb(wages.coin))
