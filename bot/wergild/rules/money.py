"""Reading, writing and dividing amounts of money, which are kept in whole SB."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise

from wergild.rules.book import Rulebook
from wergild.rules.book.house import MoneyStyle
from wergild.rules.book.trade import Coin
from wergild.rules.dice import MAX_DICE, Dice, Expression, Roll, parse
from wergild.rules.names import either, fold
from wergild.rules.numerals import NUMERAL, plain, read_number
from wergild.rules.refusal import Refusal

MAX_WALLET_SB = 10**15

_PLACES = 6
_EXAMPLE = "Type it like 250 LB or 3 LG 7 SS."
_JOINER = re.compile(r"^(?:[\s,;&+]|\.(?![0-9])|and\b|plus\b)+")
_DICE = re.compile(r"(?=.*[dw] ?[0-9%])[-+*/×x()%!0-9 dwkhlro]+")


@dataclass(frozen=True)
class Heap:
    """Coins of one kind: so many, or as many as the dice say."""

    count: Fraction | Expression
    coin: Coin

    @property
    def text(self) -> str:
        count = _decimal(self.count) if isinstance(self.count, Fraction) else self.count.text
        return f"{count} {self.coin.name}"

    @cached_property
    def span_sb(self) -> tuple[int, int]:
        if isinstance(self.count, Fraction):
            return (fixed_sb := self.worth_sb(self.count)), fixed_sb
        return self.worth_sb(self.count.low), self.worth_sb(self.count.high)

    def worth_sb(self, count: int | Fraction) -> int:
        # House ruling: dice that come out below zero find no coins, and take none.
        return int(max(count, 0) * self.coin.value_sb)


@dataclass(frozen=True)
class Hoard:
    """Money that may have dice in it."""

    heaps: tuple[Heap, ...]

    @property
    def text(self) -> str:
        """Every heap names its coin, so this outlasts a change in what a bare number means."""
        return ", ".join(heap.text for heap in self.heaps)

    @property
    def low_sb(self) -> int:
        return sum(heap.span_sb[0] for heap in self.heaps)

    @property
    def high_sb(self) -> int:
        return sum(heap.span_sb[1] for heap in self.heaps)

    @property
    def dice_count(self) -> int:
        return sum(h.count.dice_count for h in self.heaps if not isinstance(h.count, Fraction))

    def roll(self, dice: Dice) -> tuple[int, tuple[Roll, ...]]:
        """The total in SB, and the roll for each heap that has dice."""
        total_sb, rolls = 0, []
        for heap in self.heaps:
            if isinstance(heap.count, Fraction):
                total_sb += heap.worth_sb(heap.count)
            else:
                rolls.append(heap.count.roll(dice))
                total_sb += heap.worth_sb(rolls[-1].total)
        return total_sb, tuple(rolls)


def parse_money(text: str, book: Rulebook, *, signed: bool = False, zero: bool = False) -> int:
    """An amount in SB. A leading minus, where `signed` allows one, covers the whole of it."""
    hoard, negative = _read(text, book, signed=signed, zero=zero)
    if hoard.dice_count:
        raise Refusal(f"This needs a fixed amount, not dice. {_EXAMPLE}")
    return -hoard.low_sb if negative else hoard.low_sb


def parse_hoard(text: str, book: Rulebook, *, zero: bool = False) -> Hoard:
    return _read(text, book, signed=False, zero=zero)[0]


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
    return f"{sign}{_decimal(count)} {unit}{plural}"


def split(pot_sb: int, shares: int) -> tuple[int, int]:
    """Each share, and what is left over, in SB."""
    if shares < 1:
        raise Refusal("There is nobody to share it among. Name at least one character.")
    return divmod(pot_sb, shares)


def _read(text: str, book: Rulebook, *, signed: bool, zero: bool) -> tuple[Hoard, bool]:
    typed = plain(text, "An amount of money").rstrip(".")
    negative = typed.startswith("-")
    if negative and not signed:
        raise Refusal("The amount cannot be negative. Leave out the minus sign.")
    if negative and "+" in typed:
        raise Refusal("A minus covers the whole amount, so leave out the plus: -3 LG 7 SS.")
    counted = _counted(typed.removeprefix("-"), book)
    hoard = Hoard(tuple(_heap(count, coin, book) for count, coin in counted))
    if hoard.dice_count > MAX_DICE:
        raise Refusal(f"That is more than the limit of {MAX_DICE:,} dice.")
    if hoard.high_sb > MAX_WALLET_SB:
        raise Refusal(f"That is more than a wallet's limit of {MAX_WALLET_SB:,} SB.")
    if not hoard.high_sb and not zero:
        raise Refusal(f"The amount cannot be zero. {_EXAMPLE}")
    return hoard, negative


def _counted(typed: str, book: Rulebook) -> list[tuple[str, Coin]]:
    """Each coin that is named, with the text that counts it."""
    coins = book.coins_by_name
    # In "5 gold coins" the coin in question is the gold, not Arlinac's.
    typed = re.sub(r"(?<=[a-z]{2}) (?:coin|piece)s?\b", "", typed)
    parts = _any_coin(tuple(coins)).split(typed)
    later = [_JOINER.sub("", part) for part in parts[2::2]]
    *counts, rest = [part.strip() for part in (parts[0].removeprefix("+"), *later)]
    named = [coins[name] for name in parts[1::2]]
    if not named:
        return [(rest, coins[fold(book.house.bare_coin)])]
    if counts == [""] and rest:
        return [(rest, named[0])]
    if rest:
        raise _unreadable(rest, book)
    return list(zip(counts, named, strict=True))


@lru_cache(maxsize=64)
def _any_coin(names: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?<![a-z])({longest_first})s?(?![a-z])")


def _heap(count: str, coin: Coin, book: Rulebook) -> Heap:
    if re.fullmatch(NUMERAL, count):
        heap = Heap(number := read_number(count), coin)
        if (number * coin.value_sb).denominator > 1:
            raise Refusal(f"{count} {coin.name} is finer than 1 SB, the smallest coin. Round it.")
        return heap
    ungrouped = re.sub(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))", "", count)
    if _DICE.fullmatch(ungrouped):
        return Heap(parse(ungrouped), coin)
    raise _unreadable(count, book)


def _unreadable(typed: str, book: Rulebook) -> Refusal:
    if not typed:
        return Refusal(f"How much? {_EXAMPLE}")
    if re.fullmatch(NUMERAL, typed):
        return Refusal(f"{typed} of which coin? {_EXAMPLE}")
    word = re.search(r"[0-9] ?([a-z]{2}[a-z ]*)", typed)
    if not word:
        return Refusal(f"“{typed}” is not an amount of money. {_EXAMPLE}")
    name = word[1].strip()
    near = [coin for coin in book.coins if name.removesuffix("s") in fold(coin.title).split()]
    listed = either([f"{c.name} ({c.title})" for c in near or book.coins], len(book.coins))
    if near:
        return Refusal(f"“{name}” could be {listed}. Type the one you mean.")
    return Refusal(f"There is no coin called “{name}”. Use {listed}.")


def _decimal(number: Fraction) -> str:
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
    shown = [f"{_decimal(count)} {name}" for name, count in counts.items() if count]
    return " ".join(shown) or f"0 {coins[-1].name}"
