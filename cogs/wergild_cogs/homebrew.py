"""/homebrew: a server's own prices, items and tables."""

import discord
from discord import app_commands
from discord.ext import commands

from wergild.client import Wergild
from wergild.game import homebrew
from wergild.game.homebrew import TypedWare
from wergild.rules.homebrew.wares import Kind
from wergild.rules.refusal import Refusal
from wergild_cogs.cards import homebrew as cards
from wergild_cogs.cards.card import Card, Form, route
from wergild_cogs.cards.report import report_card
from wergild_cogs.cards.second_try import retry_card
from wergild_cogs.desk.answering import answers
from wergild_cogs.desk.asking import Interaction, caller, text_of, typed
from wergild_cogs.desk.options import Completed
from wergild_cogs.desk.router import on

_wares = Completed(lambda asking, typed, _: homebrew.complete(asking, typed))
WareName = app_commands.Transform[str, _wares]
_KINDS = [app_commands.Choice(name=kind.value, value=kind.value) for kind in Kind]


class Homebrew(commands.Cog):
    group = app_commands.Group(name="homebrew", description="This server's own rulebook")

    @group.command()
    @answers
    async def export(self, interaction: Interaction) -> Card:
        """GM: get the rulebook and the price list as files to edit."""
        return cards.export_card(await homebrew.export(caller(interaction)))

    @group.command(name="import")
    @answers
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> Card:
        """GM: preview an edited rulebook or price list, then apply it.

        Args:
            file: The rulebook as TOML or the price list as CSV, whole or in part
        """
        text = await text_of(file)
        preview = await homebrew.preview_file(caller(interaction), file.filename, text)
        return cards.preview_card(preview)

    @group.command()
    @answers
    async def reset(self, interaction: Interaction) -> Card:
        """GM: go back to the default rulebook, after a preview."""
        preview = await homebrew.preview_reset(caller(interaction))
        return cards.preview_card(preview, title="Go back to the default?", accept="Reset")

    @group.command()
    @app_commands.choices(kind=_KINDS)
    @answers
    async def add(self, interaction: Interaction, kind: str = Kind.GOOD.value) -> Form:
        """GM: add an item to the rulebook, by a form.

        Args:
            kind: What it is; a good unless you say
        """
        return cards.ware_form(await homebrew.blank(caller(interaction), Kind(kind)))

    @group.command()
    @answers
    async def edit(self, interaction: Interaction, item: WareName) -> Form:
        """GM: reprice or change one item, by a form.

        Args:
            item: A weapon, armour or good
        """
        return cards.ware_form(await homebrew.begin(caller(interaction), item))

    @group.command()
    @answers
    async def remove(self, interaction: Interaction, item: WareName) -> Card:
        """GM: take an item out of the rulebook. Whoever owns one keeps it.

        Args:
            item: A weapon, armour or good
        """
        preview = await homebrew.preview_removal(caller(interaction), item)
        return cards.preview_card(preview, accept="Remove")

    @on("homebrew.adopt")
    async def adopt(self, interaction: Interaction, offer_id: int) -> Card:
        return report_card(await homebrew.adopt(caller(interaction), offer_id), replaces=True)

    @on("homebrew.save")
    async def save(self, interaction: Interaction, kind: Kind) -> Card:
        asking, ware = caller(interaction), TypedWare(kind, typed(interaction))
        try:
            return report_card(await homebrew.save_ware(asking, ware))
        except Refusal as refusal:
            return retry_card(refusal, route("homebrew.fix", await homebrew.keep(asking, ware)))

    @on("homebrew.fix")
    async def fix(self, interaction: Interaction, offer_id: int) -> Form:
        return cards.ware_form(await homebrew.kept(caller(interaction), offer_id))


async def setup(bot: Wergild) -> None:
    await bot.add_cog(Homebrew())
