"""How large a sum may be, and how one is shared."""

from fractions import Fraction
from typing import TypeVar

from wergild.rules.refusal import Refusal

Sum = TypeVar("Sum", bound=int | Fraction)

MAX_WALLET_SB = 10**15


def within_a_wallet(amount_sb: Sum, subject: str = "That is") -> Sum:
    if amount_sb > MAX_WALLET_SB:
        raise Refusal(f"{subject} more than a wallet's limit of {MAX_WALLET_SB:,} SB.")
    return amount_sb


def split(pot_sb: int, shares: int) -> tuple[int, int]:
    """Each share, and what is left over, in SB."""
    if shares < 1:
        raise Refusal("There is nobody to share it among. Name at least one character.")
    return divmod(pot_sb, shares)
