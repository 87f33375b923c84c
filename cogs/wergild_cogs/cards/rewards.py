"""The preview of an adventure's reward."""

from wergild.game.treasure.rewards import Due, RewardPreview
from wergild.rules.book import Rulebook
from wergild.rules.money import format_money
from wergild.rules.treasure.reward import least_percent, reward_sb
from wergild_cogs.cards.card import Button, Card, Style, Tone, route
from wergild_cogs.cards.lines.adventures import working
from wergild_cogs.cards.words import dotted, lines, name


def reward_card(preview: RewardPreview) -> Card:
    book, terms = preview.book, preview.terms
    counts = f"of {least_percent(book)}% or more" if terms.skills is None else "by your count"
    story = lines(
        "### 🏁 Close the adventure?",
        "⚠️ The figures have changed, so nothing was paid. Look again." if preview.again else None,
        *(_due(due, book) for due in terms.shown),
        f"Each skill {counts} earns {format_money(reward_sb(1, book), book)}. "
        "Experience checks come next.",
    )
    total = format_money(sum(due.reward.balance_sb for due in terms.shown), book)
    buttons = [
        Button(f"Pay {total}", route("reward.pay", preview.offer_id), Style.ACCEPT),
        Button("Close without paying", route("reward.close", preview.offer_id)),
    ]
    return Card([story, buttons], Tone.MONEY, replaces=preview.again)


def _due(due: Due, book: Rulebook) -> str:
    reward, last = due.reward, f"last rewarded <t:{due.last_at}:R>" if due.last_at else None
    balance = format_money(reward.balance_sb, book)
    return f"{name(reward.who)}: **{balance}**\n-# {dotted(working(reward, book), last)}"
