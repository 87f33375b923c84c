"""The menus, buttons and forms of a quote to buy, sell or repair."""

from discord.ext import commands

from wergild.client import Wergild
from wergild.game.market import repairs, sales, shop
from wergild_cogs.cards.card import Card, Form, route
from wergild_cogs.cards.second_try import accepted_card
from wergild_cogs.cards.shop import quantity_form, quote_card, repair_card, sale_card
from wergild_cogs.desk.asking import Interaction, caller, chosen, typed
from wergild_cogs.desk.router import on


class Quotes(commands.Cog):
    @on("shop.buy")
    async def accept_purchase(self, interaction: Interaction, offer_id: int) -> Card:
        return accepted_card(await shop.accept(caller(interaction), offer_id), quote_card)

    @on("shop.buy_ready")
    async def accept_and_ready(self, interaction: Interaction, offer_id: int) -> Card:
        outcome = await shop.accept(caller(interaction), offer_id, ready=True)
        return accepted_card(outcome, quote_card)

    @on("shop.fancy")
    async def choose_finery(self, interaction: Interaction, offer_id: int) -> Card:
        quote = await shop.requote(caller(interaction), offer_id, fancy=int(chosen(interaction)[0]))
        return quote_card(quote, replaces=True)

    @on("shop.requote")
    async def requote(self, interaction: Interaction, offer_id: int) -> Card:
        return quote_card(await shop.requote(caller(interaction), offer_id), replaces=True)

    @on("shop.grade")
    async def choose_grade(self, interaction: Interaction, offer_id: int) -> Card:
        quote = await shop.requote(caller(interaction), offer_id, quality=chosen(interaction)[0])
        return quote_card(quote, replaces=True)

    @on("shop.ask_quantity")
    async def ask_quantity(self, interaction: Interaction, offer_id: int) -> Form:
        return quantity_form(route("shop.quantity", offer_id))

    @on("shop.quantity")
    async def choose_quantity(self, interaction: Interaction, offer_id: int) -> Card:
        quantity = typed(interaction)["quantity"]
        quote = await shop.requote(caller(interaction), offer_id, quantity=quantity)
        return quote_card(quote, replaces=True)

    @on("shop.sell")
    async def accept_sale(self, interaction: Interaction, offer_id: int) -> Card:
        return accepted_card(await sales.accept(caller(interaction), offer_id), sale_card)

    @on("shop.ask_part")
    async def ask_part(self, interaction: Interaction, offer_id: int) -> Form:
        return quantity_form(route("shop.part", offer_id))

    @on("shop.part")
    async def choose_part(self, interaction: Interaction, offer_id: int) -> Card:
        quote = await sales.requote(caller(interaction), offer_id, typed(interaction)["quantity"])
        return sale_card(quote, replaces=True)

    @on("shop.worn")
    async def choose_worn(self, interaction: Interaction, owner_id: int) -> Card:
        item_id = int(chosen(interaction)[0])
        return repair_card(await repairs.quote(caller(interaction), item_id, None, owner_id))

    @on("shop.repair")
    async def accept_repair(self, interaction: Interaction, offer_id: int) -> Card:
        return accepted_card(await repairs.accept(caller(interaction), offer_id), repair_card)

    @on("shop.requote_repair")
    async def requote_repair(self, interaction: Interaction, offer_id: int) -> Card:
        return repair_card(await repairs.requote(caller(interaction), offer_id), replaces=True)

    @on("shop.replace")
    async def price_new(self, interaction: Interaction, owner_id: int, item_id: int) -> Card:
        return quote_card(await shop.quote_replacement(caller(interaction), owner_id, item_id))


async def setup(bot: Wergild) -> None:
    await bot.add_cog(Quotes())
