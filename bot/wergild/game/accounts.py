"""Naming whoever holds money. An account is a character, or None for the party purse."""

import re

from wergild.game import roster
from wergild.game.act import Act
from wergild.game.actions import query
from wergild.game.events.money import WalletHolds
from wergild.rules.character import Who
from wergild.rules.names import fold, pick, suggest
from wergild.store.ledger import PARTY

Account = Who | None

PURSE = "Party purse"
_PURSE = re.compile(r"(the )?party('s)? ?purse")
_PURSE_FOR_SHORT = re.compile(r"(the )?(party|purse)")


def id_of(account: Account) -> int:
    return account.id if account else PARTY


async def named(act: Act, typed: str) -> Account:
    """The purse keeps its full name, so that no character can take what was meant for it."""
    wanted = fold(typed)
    if _PURSE.fullmatch(wanted):
        return None
    if exact := await roster.bearer(act, typed):
        return exact.who
    if _PURSE_FOR_SHORT.fullmatch(wanted):
        return None
    known = [Who(each.id, each.name, each.npc) for each in await roster.listed(act)]
    options: list[Account] = [*known, None]
    return pick(typed, options, lambda who: [who.name if who else PURSE], "character")


async def holds(act: Act, account: Account) -> WalletHolds:
    return WalletHolds(account, await act.ledger.balance_sb(id_of(account)))


@query
async def complete(act: Act, typed: str, *, own: bool) -> list[str]:
    names = [
        each.name for each in await roster.listed(act) if not own or roster.controls(act, each)
    ]
    return suggest(typed, [PURSE, *names] if act.is_gm or not own else names, str)
