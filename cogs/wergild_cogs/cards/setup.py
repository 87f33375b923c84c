"""The settings as they stand, with a menu of changes under each group."""

from collections.abc import Iterable, Iterator

from wergild.game.setup import Overview
from wergild.rules.book.house import Lists, Mishaps, MoneyStyle, Spoils
from wergild_cogs.cards.card import Block, Card, Menu, Option, route
from wergild_cogs.cards.lines.setup import TITLES, value_of, worded
from wergild_cogs.cards.words import lines

_GROUPS = {
    "the table": ("gm_role_id", "approval", "time_zone"),
    "the rules": ("mishaps", "riposte", "rest"),
    "money": ("bare_coin", "money_style", "spoils"),
    "the shop": ("price_lists", "resale_percent"),
}
_HINTS = {
    "gm_role_id": "Manage Server makes a GM too. Name a role with `/setup gm_role`.",
    "approval": "When on, money and gear on a player's own sheet wait for a GM.",
    "time_zone": "New schedules keep this clock. Change it with `/setup time_zone`.",
    "mishaps": "The attack rolls that wear or break a weapon.",
    "riposte": "In a fight, a master's parry allows a counter-attack.",
    "rest": "Hit points come back as game time passes.",
}


def settings_card(overview: Overview) -> Card:
    blocks: list[Block] = ["### ⚙️ This server's settings"]
    for group, settings in _GROUPS.items():
        options = [option for setting in settings for option in _options(overview, setting)]
        blocks.append(lines(*(_stated(overview, setting) for setting in settings)))
        blocks.append(Menu(f"Change {group}…", route("setup.change", group), options))
    return Card(blocks)


def _stated(overview: Overview, setting: str) -> str:
    now, hint = worded(setting, value_of(overview.setup, setting)), _HINTS.get(setting)
    return lines(f"{TITLES[setting]}: **{now}**", hint and f"-# {hint}")


def _options(overview: Overview, setting: str) -> Iterator[Option]:
    if setting == "gm_role_id":
        if overview.may_name_gms and overview.setup.gm_role_id:
            yield Option("GM role: none", "clear_gm_role=True")
        return
    choices: dict[str, Iterable[object]] = {
        "time_zone": (),
        "mishaps": Mishaps,
        "bare_coin": [coin.name for coin in overview.book.coins],
        "money_style": MoneyStyle,
        "price_lists": Lists,
        "spoils": Spoils,
        "resale_percent": range(0, 101, 25),
    }
    for value in choices.get(setting, (True, False)):
        if value != value_of(overview.setup, setting):
            yield Option(f"{TITLES[setting]}: {worded(setting, value)}", f"{setting}={value}")
