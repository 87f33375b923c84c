"""The words for a server's settings, and for changes to them."""

from wergild.game.events.setup import Setup, SetupChanged
from wergild.rules.book.house import Lists, Mishaps, MoneyStyle, Spoils
from wergild_cogs.cards.lines.line import Line
from wergild_cogs.cards.words import dotted, plain

TITLES = {
    "gm_role_id": "GM role",
    "approval": "Approval",
    "time_zone": "Time zone",
    "mishaps": "Weapon mishaps",
    "riposte": "Riposte",
    "rest": "Healing by rest",
    "bare_coin": "A bare number means",
    "money_style": "Money is shown in",
    "price_lists": "Price list",
    "resale_percent": "Shops buy back at",
    "spoils": "A fight's spoils",
}
_WORDS: dict[tuple[str, object], str] = {
    ("mishaps", Mishaps.WORST): "on 96–100",
    ("mishaps", Mishaps.FUMBLES): "on fumbles only",
    ("money_style", MoneyStyle.MIXED): "mixed coins",
    ("money_style", MoneyStyle.ARLINAC): "Arlinac coins",
    ("price_lists", Lists.BOTH): "both lists",
    ("spoils", Spoils.PREVIEW): "preview first",
}


def value_of(setup: Setup, setting: str) -> object:
    return getattr(setup if hasattr(setup, setting) else setup.house, setting)


def worded(setting: str, value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if setting == "gm_role_id":
        return f"<@&{value}>" if value else "none"
    if setting == "resale_percent":
        return f"{value}%"
    return _WORDS.get((setting, value)) or plain(str(value))


def line(event: SetupChanged) -> Line:
    old, new = (
        {setting: worded(setting, value_of(setup, setting)) for setting in TITLES}
        for setup in (event.old, event.new)
    )
    changed = [setting for setting in TITLES if old[setting] != new[setting]]
    if not changed:
        # A campaign file keeps no roles.
        return Line("⚙️ The GM role changed")
    if len(changed) == 1:
        [setting] = changed
        return Line(f"⚙️ {TITLES[setting]}: {new[setting]}", f"was {old[setting]}")
    told = (f"{TITLES[setting]}: {new[setting]} (was {old[setting]})" for setting in changed)
    return Line(f"⚙️ {len(changed)} settings changed", dotted(*told))
