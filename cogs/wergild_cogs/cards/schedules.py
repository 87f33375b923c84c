"""The preview of a schedule, the list of them, and word of cards that could not be posted."""

from wergild.game.treasure.schedules import Listing, SchedulePreview, Standing
from wergild.game.unposted import News
from wergild.rules.book import Rulebook
from wergild.rules.money import format_money
from wergild.rules.treasure.haul import Keepsake
from wergild_cogs.cards.card import Button, Card, Menu, Option, Style, Tone, route
from wergild_cogs.cards.lines import gist
from wergild_cogs.cards.lines.money import subject
from wergild_cogs.cards.lines.schedules import moment, planned
from wergild_cogs.cards.words import dotted, lines, listed, plain, shortened, unmarked

_PAGE = 8


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def schedule_preview_card(preview: SchedulePreview) -> Card:
    plan, book = preview.plan, preview.book
    things = [find.thing for find in preview.finds]
    keepsakes = [plain(each.name) for each in things if isinstance(each, Keepsake)]
    real = not preview.times[0].game
    story = lines(
        f"### 📅 {_capital(planned(plan))}?",
        f"{_capital(plain(plan.when))}{', in real time' if real else ''}:",
        *(f"- {_capital(moment(each, book))}" for each in preview.times),
    )
    notes = lines(
        "-# Times are shown by your own clock. `/setup time_zone` sets the server's."
        if real
        else "-# Game time moves with `/time pass`.",
        "-# The party is whoever is in it at the time." if plan.party else None,
        "-# What a wallet cannot pay is carried as arrears." if plan.charge else None,
        "-# Items go in the pile." if things else None,
        f"-# In no list, so plain keepsakes: {listed(keepsakes)}." if keepsakes else None,
    )
    start = Button("Schedule", route("schedule.start", preview.offer_id), Style.ACCEPT)
    return Card([story, notes, [start]], Tone.MONEY)


def schedules_card(listing: Listing, page: int = 0, *, replaces: bool = False) -> Card:
    every, book = listing.schedules, listing.book
    if not every:
        return Card(["Nothing is scheduled. `/loot schedule` starts something."], replaces=replaces)
    last = (len(every) - 1) // _PAGE
    page = min(max(page, 0), last)
    shown = list(enumerate(every, 1))[page * _PAGE :][:_PAGE]
    options = [
        Option(f"{verb.title()} {number}", f"{verb}:{each.id}", unmarked(planned(each.plan)))
        for number, each in shown
        for verb in _verbs(each)
    ]
    turns = [
        Button("Previous", route("schedule.page", page - 1), disabled=page == 0),
        Button("Next", route("schedule.page", page + 1), disabled=page == last),
    ]
    story = lines(
        f"### 📅 Schedules ({len(every)})", *(_entry(number, each, book) for number, each in shown)
    )
    menu = Menu("Pause, resume or cancel…", route("schedule.manage", page), options)
    return Card([story, menu, turns if last else ()], Tone.MONEY, replaces=replaces)


def _verbs(standing: Standing) -> list[str]:
    switch = ["resume"] if standing.paused else ["pause"] if standing.next else []
    return [*switch, *(["collect"] if standing.arrears else []), "cancel"]


def _entry(number: int, standing: Standing, book: Rulebook) -> str:
    coming = f"next {moment(standing.next, book)}" if standing.next else None
    return lines(
        f"**{number}** {shortened(_capital(planned(standing.plan)), 200)}",
        f"-# {dotted(plain(standing.plan.when), '**paused**' if standing.paused else coming)}",
        *(f"⚠️ {subject(who)} owes {format_money(sb, book)}" for who, sb in standing.arrears),
    )


def news_card(news: News) -> Card:
    told = (
        lines(
            *(gist(event, news.book) for event in each.events[:2]),
            f"-# entry {each.entry_id} · <#{each.channel_id}>",
        )
        for each in news.missed
    )
    heading = (
        "### ⚠️ Wergild could not post in a channel\n"
        "It is gone, or closed to the bot. The money moved all the same, and `/log` has it all."
    )
    advice = "-# Let the bot post there, or cancel the schedule and make it in another channel."
    return Card([heading, lines(*told), advice], Tone.WARNING)
