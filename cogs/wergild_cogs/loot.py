"""/loot, and the buttons on its preview."""

from discord import app_commands
from discord.ext import commands

from wergild.client import Wergild
from wergild.game import loot as looting
from wergild.game import pile, shares, spoils
from wergild.rules.refusal import Refusal
from wergild_cogs.cards.card import Card
from wergild_cogs.cards.loot import LOOT_CANCELLED, loot_preview_card, spoils_card
from wergild_cogs.cards.pile import pile_card
from wergild_cogs.cards.report import report_card
from wergild_cogs.desk.answering import answers
from wergild_cogs.desk.asking import Interaction, caller
from wergild_cogs.desk.options import Completed
from wergild_cogs.desk.router import on

_takers = Completed(lambda asking, typed, _: shares.complete(asking, typed))
Takers = app_commands.Transform[str, _takers]


class Loot(commands.GroupCog, name="loot", description="Treasure for the party"):
    @app_commands.command()
    @answers
    async def give(
        self, interaction: Interaction, loot: str, to: Takers | None = None, each: bool = False
    ) -> Card:
        """GM: split money among the party, and put items in the pile to be claimed.

        Args:
            loot: Such as 3 LG 7 SS, 2d6x10 LB, good broadsword, 3 small gems, a silver key
            to: Names with commas between; the party if left out
            each: Everyone gets the whole amount, instead of a share
        """
        return loot_preview_card(await looting.preview(caller(interaction), loot, to, each=each))

    @app_commands.command(name="pile")
    @answers
    async def show_pile(self, interaction: Interaction) -> Card:
        """See the loot that nobody has claimed yet."""
        return pile_card(await pile.show(caller(interaction)))

    @app_commands.command()
    @answers
    async def fight(self, interaction: Interaction) -> Card:
        """GM: pay out what the fallen of this channel's last fight carried."""
        preview = await spoils.preview(caller(interaction))
        if preview is None:
            raise Refusal("No fight that has ended here left anything on its fallen foes.")
        return spoils_card(preview)

    @on("loot.spoils")
    async def pay_spoils(self, interaction: Interaction, offer_id: int) -> Card:
        return report_card(await spoils.take(caller(interaction), offer_id), replaces=True)

    @on("loot.give")
    async def accept(self, interaction: Interaction, offer_id: int) -> Card:
        outcome = await looting.accept(caller(interaction), offer_id)
        if isinstance(outcome, looting.Preview):
            return loot_preview_card(outcome)
        return report_card(outcome, replaces=True)

    @on("loot.cancel")
    async def cancel(self, interaction: Interaction, offer_id: int) -> Card:
        await looting.cancel(caller(interaction), offer_id)
        return LOOT_CANCELLED


async def setup(bot: Wergild) -> None:
    await bot.add_cog(Loot())
