"""The cards for when a tap or a form may have to be tried again."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from wergild.game.secrecy import Report
from wergild.rules.refusal import Refusal
from wergild_cogs.cards.card import Button, Card, Style, Tone
from wergild_cogs.cards.report import report_card
from wergild_cogs.cards.words import plain

T = TypeVar("T")


def accepted_card(outcome: Report | T, afresh: Callable[[T], Card]) -> Card:
    """What was done, or else the fresh quote or preview, in place of the one that was tapped."""
    card = report_card(outcome) if isinstance(outcome, Report) else afresh(outcome)
    return replace(card, replaces=True)


def retry_card(refusal: Refusal, reopen: str) -> Card:
    """A refusal of typed text, with the way back to it."""
    text = f"⚠️ {plain(str(refusal))}\n-# Your text is kept."
    return Card([text, [Button("Fix it", reopen, Style.MAIN)]], Tone.WARNING, replaces=True)
