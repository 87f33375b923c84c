"""The buttons, menus and form of /loot tables."""

from discord.ext import commands

from wergild.client import Wergild
from wergild.game.treasure import loot_tables
from wergild.game.treasure.loot_tables import TypedTable
from wergild.rules.refusal import Refusal
from wergild_cogs.cards import loot_tables as cards
from wergild_cogs.cards.card import Card, Form, route
from wergild_cogs.cards.second_try import retry_card
from wergild_cogs.desk.asking import Interaction, caller, chosen, typed
from wergild_cogs.desk.router import on


class LootTables(commands.Cog):
    @on("tables")
    async def every(self, interaction: Interaction) -> Card:
        return cards.tables_card(await loot_tables.every(caller(interaction)), replaces=True)

    @on("tables.open")
    async def show(self, interaction: Interaction, _menu: int) -> Card:
        table_id = int(chosen(interaction)[0])
        return cards.table_card(await loot_tables.show(caller(interaction), table_id))

    @on("tables.roll")
    async def roll(self, interaction: Interaction, table_id: int) -> Card:
        return cards.roll_card(await loot_tables.roll(caller(interaction), table_id))

    @on("tables.edit")
    async def edit(self, interaction: Interaction, table_id: int) -> Form:
        return cards.table_form(await loot_tables.begin(caller(interaction), table_id))

    @on("tables.save")
    async def save(self, interaction: Interaction, table_id: int) -> Card:
        asking, fields = caller(interaction), typed(interaction)
        table = TypedTable(table_id, fields[cards.NAME], fields[cards.TEXT])
        try:
            await loot_tables.save(asking, table)
        except Refusal as refusal:
            return retry_card(refusal, route("tables.fix", await loot_tables.keep(asking, table)))
        return cards.table_card(await loot_tables.show(asking, table.name))

    @on("tables.fix")
    async def fix(self, interaction: Interaction, offer_id: int) -> Form:
        return cards.table_form(await loot_tables.kept(caller(interaction), offer_id))

    @on("tables.delete")
    async def delete(self, interaction: Interaction, table_id: int) -> Card:
        asking = caller(interaction)
        await loot_tables.delete(asking, table_id)
        note = "-# Deleted. `/undo` brings it back."
        return cards.tables_card(await loot_tables.every(asking), note=note, replaces=True)


async def setup(bot: Wergild) -> None:
    loot_tables.check_shipped()
    await bot.add_cog(LootTables())
