"""Writing an amount of money in the style that a server has chosen."""

from fractions import Fraction
from itertools import pairwise

from wergild.rules.book import Rulebook
from wergild.rules.book.house import MoneyStyle

_PLACES = 6


def format_money(amount_sb: int | Fraction, book: Rulebook) -> str:
    sign, size_sb = "-" if amount_sb < 0 else "", abs(Fraction(amount_sb))
    style = book.house.money_style
    unit = "coin" if style is MoneyStyle.ARLINAC else MoneyStyle.LB.value
    coin = book.coin(unit)
    if coin is None or (size_sb and style is MoneyStyle.MIXED):
        return sign + _mixed(size_sb, book)
    count = size_sb / coin.value_sb
    if size_sb.denominator == 1 and (count * 10**_PLACES).denominator > 1:
        # A server has revalued the coin, and no decimal would be exact.
        return sign + _mixed(size_sb, book)
    plural = "s" if style is MoneyStyle.ARLINAC and count != 1 else ""
    return f"{sign}{as_decimal(count)} {unit}{plural}"


def as_decimal(number: Fraction) -> str:
    whole, part = divmod(round(number * 10**_PLACES), 10**_PLACES)
    places = f"{part:0{_PLACES}}".rstrip("0")
    # 1.125 could be read as a thousand and more; 1.1250 cannot.
    places += "0" if whole and len(places) == 3 else ""
    return f"{whole:,}.{places}".rstrip(".")


def _mixed(size_sb: Fraction, book: Rulebook) -> str:
    coins = sorted(book.coins, key=lambda coin: -coin.value_sb)
    counts: dict[str, Fraction] = {}
    for coin in coins[:-1]:
        count, size_sb = divmod(size_sb, coin.value_sb)
        counts[coin.name] = Fraction(count)
    counts[coins[-1].name] = size_sb / coins[-1].value_sb
    # One size of each metal is easier to read: 7 SS, not 3 LS 1 SS.
    for large, small in pairwise(coins):
        if large.value_sb == 2 * small.value_sb and counts[small.name]:
            counts[small.name] += 2 * counts.pop(large.name)
    shown = [f"{as_decimal(count)} {name}" for name, count in counts.items() if count]
    return " ".join(shown) or f"0 {coins[-1].name}"
