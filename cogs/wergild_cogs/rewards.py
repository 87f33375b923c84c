"""The buttons that close an adventure, and those that roll for experience."""

from discord.ext import commands

from wergild.client import Wergild
from wergild.game.cast import experience
from wergild.game.treasure import rewards
from wergild_cogs.cards.card import Card
from wergild_cogs.cards.report import report_card
from wergild_cogs.cards.rewards import reward_card
from wergild_cogs.cards.second_try import accepted_card
from wergild_cogs.desk.asking import Interaction, caller
from wergild_cogs.desk.router import on


class Rewards(commands.Cog):
    @on("reward.pay")
    async def pay(self, interaction: Interaction, offer_id: int) -> Card:
        return accepted_card(await rewards.accept(caller(interaction), offer_id), reward_card)

    @on("reward.close")
    async def close(self, interaction: Interaction, offer_id: int) -> Card:
        return report_card(await rewards.close_unpaid(caller(interaction), offer_id), replaces=True)

    @on("improve")
    async def improve(self, interaction: Interaction, character_id: int) -> Card:
        return report_card(await experience.improve(caller(interaction), character_id))


async def setup(bot: Wergild) -> None:
    await bot.add_cog(Rewards())
