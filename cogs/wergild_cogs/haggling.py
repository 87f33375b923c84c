"""The buttons and forms of haggling over a quote."""

from discord.ext import commands

from wergild.client import Wergild
from wergild.game.events.trade import Trade
from wergild.game.market import haggling
from wergild_cogs.cards.card import Card, Form, route
from wergild_cogs.cards.report import report_card
from wergild_cogs.cards.shop import price_form
from wergild_cogs.desk.asking import Interaction, caller, typed
from wergild_cogs.desk.router import on


class Haggling(commands.Cog):
    @on("haggle.ask")
    async def ask(self, interaction: Interaction, trade: Trade, offer_id: int) -> Form:
        return price_form(route("haggle.open", trade, offer_id))

    @on("haggle.open")
    async def haggle(self, interaction: Interaction, trade: Trade, offer_id: int) -> Card:
        price = typed(interaction)["price"]
        report = await haggling.haggle(caller(interaction), trade, offer_id, price)
        return report_card(report, replaces=True)

    @on("haggle.ask_counter")
    async def ask_counter(self, interaction: Interaction, offer_id: int) -> Form:
        return price_form(route("haggle.counter", offer_id))

    @on("haggle.counter")
    async def counter(self, interaction: Interaction, offer_id: int) -> Card:
        price = typed(interaction)["price"]
        return report_card(await haggling.counter(caller(interaction), offer_id, price))

    @on("haggle.agree")
    async def agree(self, interaction: Interaction, offer_id: int) -> Card:
        return report_card(await haggling.agree(caller(interaction), offer_id), replaces=True)

    @on("haggle.refuse")
    async def refuse(self, interaction: Interaction, offer_id: int) -> Card:
        return report_card(await haggling.refuse(caller(interaction), offer_id), replaces=True)


async def setup(bot: Wergild) -> None:
    await bot.add_cog(Haggling())
