"""/setup, and the menus on its card."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from wergild.client import Wergild
from wergild.game import setup as settings
from wergild.game.game import Caller
from wergild.rules.book.house import Lists, Mishaps, MoneyStyle, Spoils
from wergild.rules.treasure.zones import zones_like
from wergild_cogs.cards.card import Card
from wergild_cogs.cards.lines.setup import worded
from wergild_cogs.cards.report import report_card
from wergild_cogs.cards.setup import settings_card
from wergild_cogs.desk.answering import answers
from wergild_cogs.desk.asking import Interaction, caller, chosen
from wergild_cogs.desk.options import Completed
from wergild_cogs.desk.router import on


async def _zones(_asking: Caller, typed: str, _options: app_commands.Namespace) -> list[str]:
    return zones_like(typed)


_zone = Completed(_zones)
ZoneName = app_commands.Transform[str, _zone]
_coins = Completed(lambda asking, typed, _: settings.complete_coin(asking, typed))
CoinName = app_commands.Transform[str, _coins]
_CHOICES = {
    setting: [Choice(name=worded(setting, each), value=str(each)) for each in kind]
    for setting, kind in {
        "mishaps": Mishaps,
        "money_style": MoneyStyle,
        "price_lists": Lists,
        "spoils": Spoils,
    }.items()
}


class Setup(commands.Cog):
    @app_commands.command()
    @app_commands.choices(**_CHOICES)
    @answers
    async def setup(
        self,
        interaction: Interaction,
        gm_role: discord.Role | None = None,
        clear_gm_role: bool = False,
        approval: bool | None = None,
        mishaps: str | None = None,
        riposte: bool | None = None,
        rest: bool | None = None,
        bare_coin: CoinName | None = None,
        money_style: str | None = None,
        price_lists: str | None = None,
        resale_percent: Range[int, 0, 100] | None = None,
        time_zone: ZoneName | None = None,
        spoils: str | None = None,
    ) -> Card:
        """GM: see or change this server's settings and house rules.

        Args:
            gm_role: Whoever has this role is a GM; changing it takes Manage Server
            clear_gm_role: Leave only those with Manage Server as GMs
            approval: Money and gear on a player's own sheet wait for a GM
            mishaps: The attack rolls that wear or break a weapon
            riposte: In a fight, a master's parry allows a counter-attack
            rest: Hit points come back as game time passes
            bare_coin: The coin that a number means when it names none
            money_style: How amounts are shown
            price_lists: What the shop offers
            resale_percent: What shops pay for used goods, in per cent
            time_zone: For scheduled loot; type a city, such as Berlin or New York
            spoils: Whether ending a fight pays out what the fallen foes carried
        """
        changes = settings.Changes(
            gm_role_id=gm_role.id if gm_role else None,
            clear_gm_role=clear_gm_role,
            approval=approval,
            mishaps=Mishaps(mishaps) if mishaps else None,
            riposte=riposte,
            rest=rest,
            bare_coin=bare_coin,
            money_style=MoneyStyle(money_style) if money_style else None,
            price_lists=Lists(price_lists) if price_lists else None,
            resale_percent=resale_percent,
            time_zone=time_zone,
            spoils=Spoils(spoils) if spoils else None,
        )
        if changes == settings.Changes():
            return settings_card(await settings.show(caller(interaction)))
        return report_card(await settings.change(caller(interaction), changes))

    @on("setup.change")
    async def change(self, interaction: Interaction, _group: str) -> Card:
        asking = caller(interaction)
        setting, _, value = chosen(interaction)[0].partition("=")
        report = await settings.change(asking, settings.one_change(setting, value))
        afresh = settings_card(await settings.show(asking))
        return replace(report_card(report, replaces=True), aside=afresh)


async def setup(bot: Wergild) -> None:
    await bot.add_cog(Setup())
