"""/shop, and the menus and buttons of its shelves and quotes."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from wergild.client import Wergild
from wergild.game import repairs, shop
from wergild.game.secrecy import Report
from wergild_cogs.cards.card import Card, Form
from wergild_cogs.cards.report import report_card
from wergild_cogs.cards.shop import quantity_form, quote_card, repair_card, shelf_card
from wergild_cogs.desk.answering import answers
from wergild_cogs.desk.asking import Interaction, caller, chosen, typed
from wergild_cogs.desk.items import SOLD_GRADES, OwnWeapon, Quantity
from wergild_cogs.desk.options import Completed, OwnCharacter
from wergild_cogs.desk.router import on

_wares = Completed(lambda asking, text, _: shop.complete(asking, text))
_categories = Completed(lambda asking, text, _: shop.complete_category(asking, text))
WareOnSale = app_commands.Transform[str, _wares]
Category = app_commands.Transform[str, _categories]


class Shop(commands.GroupCog, name="shop", description="Buy gear and have weapons repaired"):
    @app_commands.command()
    @answers
    async def browse(
        self,
        interaction: Interaction,
        category: Category | None = None,
        character: OwnCharacter | None = None,
    ) -> Card:
        """See what is on sale, and get a quote in a tap.

        Args:
            category: Where to start, such as Armour or Food
            character: Who is shopping; your active character if left out
        """
        return shelf_card(await shop.browse(caller(interaction), category, character))

    @on("shop.category")
    async def open_category(self, interaction: Interaction, shopper_id: int) -> Card:
        shelf = await shop.browse(caller(interaction), chosen(interaction)[0], shopper_id)
        return shelf_card(shelf, replaces=True)

    @on("shop.page")
    async def turn(
        self, interaction: Interaction, shopper_id: int, page: int, category: str
    ) -> Card:
        shelf = await shop.browse(caller(interaction), category, shopper_id)
        return shelf_card(shelf, page, replaces=True)

    @on("shop.ware")
    async def choose_ware(self, interaction: Interaction, shopper_id: int) -> Card:
        ware = chosen(interaction)[0]
        return quote_card(
            await shop.quote(caller(interaction), ware, None, None, shopper_id or None)
        )

    @app_commands.command()
    @app_commands.choices(quality=SOLD_GRADES)
    @answers
    async def buy(
        self,
        interaction: Interaction,
        item: WareOnSale,
        quantity: Quantity | None = None,
        quality: str | None = None,
        character: OwnCharacter | None = None,
    ) -> Card:
        """Get a quote for something, then buy it with one tap.

        Args:
            item: What to buy
            quantity: How many, or how many carats, days or tons
            quality: A weapon's grade; Normal if left out
            character: Who buys it; your active character if left out
        """
        return quote_card(await shop.quote(caller(interaction), item, quantity, quality, character))

    @on("shop.buy")
    async def accept_purchase(self, interaction: Interaction, offer_id: int) -> Card:
        outcome = await shop.accept(caller(interaction), offer_id)
        if isinstance(outcome, Report):
            return report_card(outcome, replaces=True)
        return quote_card(outcome, replaces=True)

    @on("shop.requote")
    async def requote(self, interaction: Interaction, offer_id: int) -> Card:
        return quote_card(await shop.requote(caller(interaction), offer_id), replaces=True)

    @on("shop.grade")
    async def choose_grade(self, interaction: Interaction, offer_id: int) -> Card:
        quote = await shop.requote(caller(interaction), offer_id, quality=chosen(interaction)[0])
        return quote_card(quote, replaces=True)

    @on("shop.ask_quantity")
    async def ask_quantity(self, interaction: Interaction, offer_id: int) -> Form:
        return quantity_form(offer_id)

    @on("shop.quantity")
    async def choose_quantity(self, interaction: Interaction, offer_id: int) -> Card:
        quantity = typed(interaction)["quantity"]
        quote = await shop.requote(caller(interaction), offer_id, quantity=quantity)
        return quote_card(quote, replaces=True)

    @app_commands.command()
    @answers
    async def repair(
        self,
        interaction: Interaction,
        item: OwnWeapon,
        points: Range[int, 1, 1_000_000] | None = None,
        character: OwnCharacter | None = None,
    ) -> Card:
        """Get a quote for restoring a worn weapon, beside the price of a new one.

        Args:
            item: The weapon
            points: How many quality points to restore; all that it has lost if left out
            character: Whose it is; your active character if left out
        """
        return repair_card(await repairs.quote(caller(interaction), item, points, character))

    @on("shop.worn")
    async def choose_worn(self, interaction: Interaction, owner_id: int) -> Card:
        item_id = int(chosen(interaction)[0])
        return repair_card(await repairs.quote(caller(interaction), item_id, None, owner_id))

    @on("shop.repair")
    async def accept_repair(self, interaction: Interaction, offer_id: int) -> Card:
        outcome = await repairs.accept(caller(interaction), offer_id)
        if isinstance(outcome, Report):
            return report_card(outcome, replaces=True)
        return repair_card(outcome, replaces=True)

    @on("shop.requote_repair")
    async def requote_repair(self, interaction: Interaction, offer_id: int) -> Card:
        return repair_card(await repairs.requote(caller(interaction), offer_id), replaces=True)

    @on("shop.replace")
    async def price_new(self, interaction: Interaction, owner_id: int, item_id: int) -> Card:
        return quote_card(await shop.quote_replacement(caller(interaction), owner_id, item_id))


async def setup(bot: Wergild) -> None:
    await bot.add_cog(Shop())
