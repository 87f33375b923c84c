"""The taps that empty the pile of loot."""

from dataclasses import replace

from discord.ext import commands

from wergild.client import Wergild
from wergild.game.treasure import pile
from wergild_cogs.cards.card import Card
from wergild_cogs.cards.pile import assignment_card, clearance_card, pile_card
from wergild_cogs.cards.report import report_card
from wergild_cogs.desk.asking import Interaction, caller, chosen
from wergild_cogs.desk.router import on


class Pile(commands.Cog):
    @on("pile")
    async def page(self, interaction: Interaction, page: int) -> Card:
        return pile_card(await pile.show(caller(interaction)), page)

    @on("claim")
    async def claim(self, interaction: Interaction, offer_id: int) -> Card:
        asking = caller(interaction)
        if choice := await pile.assignment(asking, offer_id):
            return assignment_card(choice)
        return report_card(await pile.claim(asking, offer_id))

    @on("pile.claim")
    async def claim_by_menu(self, interaction: Interaction) -> Card:
        asking, offer_id = caller(interaction), int(chosen(interaction)[0])
        if choice := await pile.assignment(asking, offer_id):
            return assignment_card(choice)
        card = report_card(await pile.claim(asking, offer_id), replaces=True)
        left = await pile.show(asking)
        return replace(card, aside=pile_card(left) if left.lines else None)

    @on("pile.assign")
    async def assign(self, interaction: Interaction, offer_id: int, character_id: int) -> Card:
        report = await pile.claim(caller(interaction), offer_id, character_id)
        return report_card(report, replaces=True)

    @on("pile.sell")
    async def sell(self, interaction: Interaction) -> Card:
        return clearance_card(await pile.preview_clearance(caller(interaction), sell=True))

    @on("pile.leave")
    async def leave(self, interaction: Interaction) -> Card:
        return clearance_card(await pile.preview_clearance(caller(interaction), sell=False))

    @on("pile.clear")
    async def clear(self, interaction: Interaction, offer_id: int) -> Card:
        return report_card(await pile.clear(caller(interaction), offer_id), replaces=True)


async def setup(bot: Wergild) -> None:
    await bot.add_cog(Pile())
