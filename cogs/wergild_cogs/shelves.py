"""The menus and buttons of the shop's shelves."""

from discord.ext import commands

from wergild.client import Wergild
from wergild.game.market import shelves, shop
from wergild_cogs.cards.card import Card
from wergild_cogs.cards.shelves import shelf_card
from wergild_cogs.cards.shop import quote_card
from wergild_cogs.desk.asking import Interaction, caller, chosen
from wergild_cogs.desk.router import on


class Shelves(commands.Cog):
    @on("shop.category")
    async def open_category(self, interaction: Interaction, shopper_id: int) -> Card:
        shelf = await shelves.browse(caller(interaction), chosen(interaction)[0], shopper_id)
        return shelf_card(shelf, replaces=True)

    @on("shop.page")
    async def turn(
        self, interaction: Interaction, shopper_id: int, page: int, category: str
    ) -> Card:
        shelf = await shelves.browse(caller(interaction), category, shopper_id)
        return shelf_card(shelf, page, replaces=True)

    @on("shop.found")
    async def turn_found(
        self, interaction: Interaction, shopper_id: int, page: int, search: str
    ) -> Card:
        shelf = await shelves.browse(caller(interaction), None, shopper_id, search)
        return shelf_card(shelf, page, replaces=True)

    @on("shop.ware")
    async def choose_ware(self, interaction: Interaction, shopper_id: int) -> Card:
        ware = chosen(interaction)[0]
        return quote_card(
            await shop.quote(caller(interaction), ware, None, None, shopper_id or None)
        )


async def setup(bot: Wergild) -> None:
    await bot.add_cog(Shelves())
