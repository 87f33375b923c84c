"""Accepting a quote or a preview, or showing it afresh if things have changed under it."""

from typing import Concatenate, ParamSpec, TypeVar

from wergild.game.actions import Call
from wergild.game.game import Caller
from wergild.game.secrecy import Report
from wergild.rules.refusal import Refusal

P = ParamSpec("P")
T = TypeVar("T")


class Stale(Refusal):
    """What was shown no longer holds. Raising it takes back the tap, and leaves the offer open."""

    def __init__(self, why: str = "The price has changed since that quote") -> None:
        super().__init__(f"{why}, so ask for a new one.")


def or_afresh(
    accept: Call[Concatenate[int, P], Report], again: Call[[int], T]
) -> Call[Concatenate[int, P], Report | T]:
    """Accepts an offer or, if that finds it `Stale`, does nothing but offer it `again`."""

    async def call(
        caller: Caller, offer_id: int, /, *args: P.args, **kwargs: P.kwargs
    ) -> Report | T:
        try:
            return await accept(caller, offer_id, *args, **kwargs)
        except Stale:
            return await again(caller, offer_id)

    return call
