"""The taps that mark a player absent or present, and pass on a dead character's goods."""

from dataclasses import replace

from discord.ext import commands

from wergild.client import Wergild
from wergild.game.cast import attendance, characters, estates
from wergild_cogs.cards.card import Card
from wergild_cogs.cards.characters import cast_card
from wergild_cogs.cards.estates import NO_HEIR, will_card
from wergild_cogs.cards.report import report_card
from wergild_cogs.desk.asking import Interaction, caller, chosen
from wergild_cogs.desk.router import on


class Succession(commands.Cog):
    @on("character.attend")
    async def attend(self, interaction: Interaction, user_id: int, absent: int, page: int) -> Card:
        asking = caller(interaction)
        report = await attendance.mark(asking, user_id, absent=bool(absent))
        cast = cast_card(await characters.cast(asking, page))
        return replace(report_card(report, replaces=True), aside=cast)

    @on("character.present")
    async def present(self, interaction: Interaction, user_id: int) -> Card:
        return report_card(await attendance.mark(caller(interaction), user_id, absent=False))

    @on("estate")
    async def estate(self, interaction: Interaction, character_id: int) -> Card:
        return will_card(await estates.preview(caller(interaction), character_id, None))

    @on("estate.heir")
    async def choose_heir(self, interaction: Interaction, character_id: int) -> Card:
        heir_id = int(chosen(interaction)[0])
        heir = None if heir_id == NO_HEIR else heir_id
        return will_card(
            await estates.preview(caller(interaction), character_id, heir), replaces=True
        )

    @on("estate.pass")
    async def pass_on(self, interaction: Interaction, offer_id: int) -> Card:
        return report_card(await estates.pass_on(caller(interaction), offer_id), replaces=True)


async def setup(bot: Wergild) -> None:
    await bot.add_cog(Succession())
