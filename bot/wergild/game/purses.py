"""The one way that money moves."""

from fractions import Fraction

from wergild.game.act import Act
from wergild.rules.money import MAX_WALLET_SB, format_money, within_a_wallet
from wergild.rules.refusal import Refusal
from wergild.store.characters import CHARACTERS
from wergild.store.ledger import PARTY, WORLD, Transfer


async def transfer(
    act: Act, payer_id: int, payee_id: int, amount_sb: int, *, treasure: bool = False
) -> None:
    """Accounts are a character's id, `PARTY` or `WORLD`. Moving nothing is allowed."""
    assert amount_sb >= 0 and payer_id != payee_id
    if amount_sb == 0:
        return
    if payer_id != WORLD and (held_sb := await act.ledger.balance_sb(payer_id)) < amount_sb:
        held, short = (format_money(sb, act.book) for sb in (held_sb, amount_sb - held_sb))
        raise Refusal(f"{await account_name(act, payer_id)} has {held}, which is {short} short.")
    if payee_id != WORLD and await act.ledger.balance_sb(payee_id) + amount_sb > MAX_WALLET_SB:
        raise Refusal(f"A wallet holds at most {MAX_WALLET_SB:,} SB, and that would overfill one.")
    act.ledger.post(Transfer(act.new_id(), act.entry_id, payer_id, payee_id, amount_sb, treasure))


async def adjust(act: Act, account_id: int, amount_sb: int) -> None:
    """New money from the world or, below 0, money back to it."""
    payer_id, payee_id = (WORLD, account_id) if amount_sb > 0 else (account_id, WORLD)
    await transfer(act, payer_id, payee_id, abs(amount_sb))


def require_payable(price_sb: int | Fraction) -> None:
    within_a_wallet(price_sb, "That is worth")


async def account_name(act: Act, account_id: int) -> str:
    if account_id == PARTY:
        return "The party purse"
    character = await act.records.get(CHARACTERS, account_id)
    return character.name if character else "A character who is gone"
