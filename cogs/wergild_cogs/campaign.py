"""/campaign: a server's whole game at once."""

import discord
from discord import app_commands
from discord.ext import commands

from wergild.client import Wergild
from wergild.game.campaigns import moving
from wergild.game.retention import razing
from wergild_cogs.cards import campaign_file
from wergild_cogs.cards.card import Card, Form
from wergild_cogs.cards.erasure import razing_card, razing_form
from wergild_cogs.cards.report import report_card
from wergild_cogs.desk.answering import answers
from wergild_cogs.desk.asking import Interaction, caller, typed
from wergild_cogs.desk.router import on


class Campaign(commands.Cog):
    group = app_commands.Group(name="campaign", description="This server's whole game")

    @group.command()
    @answers
    async def export(self, interaction: Interaction) -> Card:
        """GM: get the whole game as one file, to keep or to move."""
        return campaign_file.export_card(await moving.export(caller(interaction)))

    @group.command(name="import")
    @answers
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> Card:
        """Manage Server: replace this server's game with an exported one, after a preview.

        Args:
            file: The file from /campaign export, packed or not
        """
        asking = caller(interaction)
        moving.admit(asking, file.size)
        return campaign_file.preview_card(await moving.preview(asking, await file.read()))

    @group.command()
    @answers
    async def erase(self, interaction: Interaction) -> Card:
        """Manage Server: erase this server's whole game, after a warning."""
        return razing_card(await razing.preview(caller(interaction)))

    @on("campaign.confirm")
    async def confirm_erasure(self, _interaction: Interaction, offer_id: int) -> Form:
        return razing_form(offer_id)

    @on("campaign.erase")
    async def accept_erasure(self, interaction: Interaction, offer_id: int) -> Card:
        report = await razing.erase(caller(interaction), offer_id, typed(interaction)["word"])
        return report_card(report, replaces=True)

    @on("campaign.export")
    async def export_first(self, interaction: Interaction) -> Card:
        return campaign_file.export_card(await moving.export(caller(interaction)))

    @on("campaign.import")
    async def accept_import(self, interaction: Interaction, offer_id: int) -> Card:
        return report_card(await moving.accept(caller(interaction), offer_id), replaces=True)


async def setup(bot: Wergild) -> None:
    await bot.add_cog(Campaign())
