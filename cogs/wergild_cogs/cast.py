"""The taps on a sheet, on the list of characters and on a request for money and gear."""

from discord.ext import commands

from wergild.client import Wergild
from wergild.game import rolls
from wergild.game.cast import (
    characters,
    kits,
    sheets,
)
from wergild_cogs.cards import characters as cards
from wergild_cogs.cards.card import Card
from wergild_cogs.cards.report import report_card
from wergild_cogs.cards.sheet import sheet_card
from wergild_cogs.desk.asking import Interaction, caller, chosen
from wergild_cogs.desk.router import on


class Cast(commands.Cog):
    @on("character.approve")
    async def approve(self, interaction: Interaction, offer_id: int) -> Card:
        report = await kits.answer(caller(interaction), offer_id, approved=True)
        return report_card(report, replaces=True)

    @on("character.allow")
    async def approve_one_of_several(self, interaction: Interaction, offer_id: int) -> Card:
        return report_card(await kits.answer(caller(interaction), offer_id, approved=True))

    @on("character.decline")
    async def decline(self, interaction: Interaction, offer_id: int) -> Card:
        report = await kits.answer(caller(interaction), offer_id, approved=False)
        return report_card(report, replaces=True)

    @on("character.show")
    async def refresh(self, interaction: Interaction, character_id: int) -> Card:
        return sheet_card(await sheets.show(caller(interaction), character_id), replaces=True)

    @on("character.roll")
    async def roll_skill(self, interaction: Interaction, character_id: int, _menu: int) -> Card:
        skill = chosen(interaction)[0]
        return report_card(await rolls.roll_talent(caller(interaction), character_id, skill))

    @on("character.list")
    async def turn(self, interaction: Interaction, page: int) -> Card:
        return cards.cast_card(await characters.cast(caller(interaction), page), replaces=True)

    @on("character.pick")
    async def pick(self, interaction: Interaction) -> Card:
        return sheet_card(await sheets.show(caller(interaction), int(chosen(interaction)[0])))

    @on("character.use")
    async def play_as(self, interaction: Interaction, character_id: int) -> Card:
        return report_card(await characters.seat_owner(caller(interaction), character_id))

    @on("character.reveal")
    async def reveal_now(self, interaction: Interaction, character_id: int) -> Card:
        return report_card(await characters.reveal(caller(interaction), character_id))

    @on("character.retire")
    async def confirm_retirement(self, interaction: Interaction, offer_id: int) -> Card:
        return report_card(await characters.retire(caller(interaction), offer_id), replaces=True)


async def setup(bot: Wergild) -> None:
    await bot.add_cog(Cast())
