"""The quote for labour."""

from wergild.game.market.hiring import HireQuote
from wergild.rules.money import format_money
from wergild_cogs.cards.card import Button, Card, Style, Tone, route
from wergild_cogs.cards.words import lines, name, plain


def hire_card(quote: HireQuote) -> Card:
    hire, book, wages = quote.hire, quote.book, quote.book.wages
    day, week, job, held = (
        format_money(sb, book) for sb in (hire.day_sb, hire.week_sb, hire.job_sb, quote.held_sb)
    )
    percent = quote.rating * book.ratings.percent_per_point
    story = lines(
        f"### 🤝 {f'{job} for {plain(hire.job)}' if hire.job else f'{week} a week'}",
        f"Hire: {plain(hire.labour)}, rating {float(quote.rating):g} ({float(percent):g}%)",
        f"-# {wages.per_rating} {wages.coin} a point per {wages.shift_hours}-hour shift · "
        f"{day} a day of {wages.day_hours} hours · {week} a week of {wages.week_days} days",
    )
    if quote.employer is None:
        return Card([story, "-# To hire, name the `character` who pays."], Tone.MONEY)
    purse = f"{name(quote.employer)} has {held}."
    accept = route("hire.accept", quote.offer_id, 0)
    if hire.job:
        return Card([story, purse, [Button(f"Pay {job}", accept, Style.ACCEPT)]], Tone.MONEY)
    buttons = [
        Button("Hire by the week", accept, Style.ACCEPT),
        Button("By the day", route("hire.accept", quote.offer_id, 1)),
    ]
    terms = "-# Wages are charged as game time passes, until cancelled in `/loot schedules`."
    return Card([story, lines(purse, terms), buttons], Tone.MONEY)
