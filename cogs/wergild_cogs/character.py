"""/character, and its forms and buttons."""

import discord
from discord import app_commands
from discord.ext import commands

from wergild.client import Wergild
from wergild.game import rolls
from wergild.game.cast import (
    attendance,
    characters,
    edits,
    estates,
    experience,
    handovers,
    imports,
    kits,
    recruiting,
    sheets,
)
from wergild.game.cast.enrolment import Casting
from wergild.game.cast.imports import Pasted
from wergild.rules.character import Stance
from wergild.rules.creation import Wishes
from wergild.rules.refusal import Refusal
from wergild_cogs.cards import characters as cards
from wergild_cogs.cards.card import Card, Form, route
from wergild_cogs.cards.estates import will_card
from wergild_cogs.cards.recruit import recruit_card
from wergild_cogs.cards.report import report_card
from wergild_cogs.cards.sheet import sheet_card
from wergild_cogs.desk.answering import answers
from wergild_cogs.desk.asking import Interaction, caller, chosen, text_of, typed
from wergild_cogs.desk.options import AnyCharacter, Completed, OwnCharacter
from wergild_cogs.desk.router import on
from wergild_cogs.recruiting import ClassName, NationName

_hidden = Completed(lambda asking, text, _: characters.complete_hidden(asking, text))
HiddenNpc = app_commands.Transform[str, _hidden]
_STANCES = [app_commands.Choice(name=stance.value, value=stance.value) for stance in Stance]


class Characters(commands.GroupCog, name="character", description="Sheets, and who plays whom"):
    @app_commands.command(name="import")
    @answers
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        npc: bool = False,
        owner: discord.User | None = None,
    ) -> Card | Form:
        """Bring in characters from a stat block, an export or a spreadsheet.

        Args:
            file: A stat block, an exported JSON or a CSV; leave it out to paste one
            npc: GM only: a foe or an extra, hidden until revealed
            owner: GM only: the player whose character it is
        """
        casting = Casting(npc, owner.id if owner else None)
        await imports.check(caller(interaction), casting)
        if file is None:
            return cards.paste_form(Pasted("", casting))
        return await _preview(interaction, Pasted(await text_of(file), casting))

    @on("character.paste")
    async def paste(self, interaction: Interaction, npc: int, owner_id: int) -> Card:
        casting = Casting(bool(npc), owner_id or None)
        return await _preview(interaction, Pasted(typed(interaction)[cards.TEXT], casting))

    @on("character.repaste")
    async def repaste(self, interaction: Interaction, offer_id: int) -> Form:
        return cards.paste_form(await imports.kept(caller(interaction), offer_id))

    @on("character.import")
    async def accept(self, interaction: Interaction, offer_id: int) -> Card:
        asking = caller(interaction)
        try:
            return report_card(await imports.accept(asking, offer_id), replaces=True)
        except Refusal as refusal:
            if not cards.fits_form((await imports.kept(asking, offer_id)).text):
                raise
            return cards.retry_card(refusal, route("character.repaste", offer_id))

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

    @app_commands.command()
    @app_commands.rename(class_="class")
    @answers
    async def roll(
        self,
        interaction: Interaction,
        name: str = "",
        nation: NationName = "",
        class_: ClassName = "",
        female: bool = False,
        npc: bool = False,
        owner: discord.User | None = None,
    ) -> Card:
        """Roll up a new character, ready to play.

        Args:
            name: You are asked later if it is left out
            nation: Rolled if left out
            class_: Rolled if left out; some nations overrule it
            female: Women of Myrrhyn gain CHA
            npc: GM only: a foe or an extra, hidden until revealed
            owner: GM only: the player whose character it is
        """
        casting, wishes = Casting(npc, owner.id if owner else None), Wishes(nation, class_, female)
        return recruit_card(await recruiting.start(caller(interaction), casting, name, wishes))

    @app_commands.command()
    @answers
    async def show(self, interaction: Interaction, character: AnyCharacter | None = None) -> Card:
        """Look at a sheet, and roll from it.

        Args:
            character: Your active character if left out
        """
        return sheet_card(await sheets.show(caller(interaction), character))

    @on("character.show")
    async def refresh(self, interaction: Interaction, character_id: int) -> Card:
        return sheet_card(await sheets.show(caller(interaction), character_id), replaces=True)

    @on("character.roll")
    async def roll_skill(self, interaction: Interaction, character_id: int, _menu: int) -> Card:
        skill = chosen(interaction)[0]
        return report_card(await rolls.roll_talent(caller(interaction), character_id, skill))

    @app_commands.command()
    @answers
    async def edit(
        self,
        interaction: Interaction,
        character: OwnCharacter | None = None,
        file: discord.Attachment | None = None,
    ) -> Card | Form:
        """Change a sheet as text. Add a Money line to set the wallet.

        Args:
            character: Your active character if left out
            file: The whole sheet as a text file, if it is too long for the form
        """
        asking = caller(interaction)
        if file is None:
            return cards.edit_form(*await edits.begin(asking, character))
        text = await text_of(file)
        return await _save(interaction, await edits.resume(asking, character), text)

    @on("character.edit")
    async def begin_edit(self, interaction: Interaction, character_id: int) -> Card | Form:
        return cards.edit_form(*await edits.begin(caller(interaction), character_id))

    @on("character.save")
    async def save(self, interaction: Interaction, offer_id: int) -> Card:
        return await _save(interaction, offer_id, typed(interaction)[cards.TEXT])

    @on("character.reedit")
    async def reedit(self, interaction: Interaction, offer_id: int) -> Card | Form:
        return cards.edit_form(offer_id, await edits.kept(caller(interaction), offer_id))

    @app_commands.command(name="list")
    @answers
    async def list_(self, interaction: Interaction) -> Card:
        """See who is in the game."""
        return cards.cast_card(await characters.cast(caller(interaction), 1))

    @on("character.list")
    async def turn(self, interaction: Interaction, page: int) -> Card:
        return cards.cast_card(await characters.cast(caller(interaction), page), replaces=True)

    @on("character.pick")
    async def pick(self, interaction: Interaction) -> Card:
        return sheet_card(await sheets.show(caller(interaction), int(chosen(interaction)[0])))

    @app_commands.command()
    @answers
    async def use(self, interaction: Interaction, character: OwnCharacter) -> Card:
        """Choose the character that your commands act for.

        Args:
            character: One of yours
        """
        return report_card(await characters.use(caller(interaction), character))

    @on("character.use")
    async def play_as(self, interaction: Interaction, character_id: int) -> Card:
        return report_card(await characters.seat_owner(caller(interaction), character_id))

    @app_commands.command()
    @app_commands.choices(stance=_STANCES)
    @answers
    async def defence(
        self, interaction: Interaction, stance: str, character: OwnCharacter | None = None
    ) -> Card:
        """Set how a character answers a hit.

        Args:
            stance: Ask each time, or always use the best defence, a parry, a dodge or none
            character: Your active character if left out
        """
        asking = caller(interaction)
        return report_card(await characters.take_stance(asking, Stance(stance), character))

    @app_commands.command()
    @answers
    async def improve(
        self, interaction: Interaction, character: OwnCharacter | None = None
    ) -> Card:
        """Roll experience checks, once the GM has closed an adventure.

        Args:
            character: Your active character if left out
        """
        return report_card(await experience.improve(caller(interaction), character))

    @app_commands.command()
    @answers
    async def reveal(self, interaction: Interaction, character: HiddenNpc) -> Card:
        """GM only: let the players know of an NPC.

        Args:
            character: An unrevealed NPC
        """
        return report_card(await characters.reveal(caller(interaction), character))

    @on("character.reveal")
    async def reveal_now(self, interaction: Interaction, character_id: int) -> Card:
        return report_card(await characters.reveal(caller(interaction), character_id))

    @app_commands.command()
    @answers
    async def handover(
        self,
        interaction: Interaction,
        to: discord.User | None = None,
        character: OwnCharacter | None = None,
        npc: bool = False,
    ) -> Card:
        """Give a character to another player.

        Args:
            to: Their new player
            character: Your active character if left out
            npc: GM only: make them an NPC instead
        """
        if to and to.bot:
            raise Refusal("A bot cannot play a character. Name a person.")
        asking, owner_id = caller(interaction), to.id if to else None
        return report_card(await handovers.hand_over(asking, character, owner_id, npc=npc))

    @app_commands.command()
    @answers
    async def absent(self, interaction: Interaction, player: discord.User) -> Card:
        """GM only: leave a player out of shares and new fights.

        Args:
            player: Who is away
        """
        return report_card(await attendance.mark(caller(interaction), player.id, absent=True))

    @app_commands.command()
    @answers
    async def present(self, interaction: Interaction, player: discord.User) -> Card:
        """GM only: bring an absent player back into the party.

        Args:
            player: Who is back
        """
        return report_card(await attendance.mark(caller(interaction), player.id, absent=False))

    @app_commands.command()
    @answers
    async def bequeath(
        self,
        interaction: Interaction,
        character: OwnCharacter | None = None,
        heir: AnyCharacter | None = None,
    ) -> Card:
        """Pass on a dead character's money and gear. You are asked first.

        Args:
            character: Your dead character if left out
            heir: Who takes it all; the party and the pile if left out
        """
        return will_card(await estates.preview(caller(interaction), character, heir))

    @app_commands.command()
    @answers
    async def retire(self, interaction: Interaction, character: OwnCharacter | None = None) -> Card:
        """Take a character out of the game. You are asked first.

        Args:
            character: Your active character if left out
        """
        return cards.farewell_card(await characters.farewell(caller(interaction), character))

    @on("character.retire")
    async def confirm_retirement(self, interaction: Interaction, offer_id: int) -> Card:
        return report_card(await characters.retire(caller(interaction), offer_id), replaces=True)

    @app_commands.command()
    @answers
    async def export(self, interaction: Interaction, character: AnyCharacter | None = None) -> Card:
        """Download a character as JSON.

        Args:
            character: Your active character if left out
        """
        return cards.export_card(await sheets.export(caller(interaction), character))


async def _preview(interaction: Interaction, pasted: Pasted) -> Card:
    asking = caller(interaction)
    try:
        return cards.preview_card(await imports.preview(asking, pasted), pasted.text)
    except Refusal as refusal:
        if not cards.fits_form(pasted.text):
            raise
        kept_id = await imports.keep(asking, pasted)
        return cards.retry_card(refusal, route("character.repaste", kept_id))


async def _save(interaction: Interaction, offer_id: int, text: str) -> Card:
    asking = caller(interaction)
    try:
        return report_card(await edits.save(asking, offer_id, text), replaces=True)
    except Refusal as refusal:
        if not cards.fits_form(text):
            raise
        kept_id = await edits.keep(asking, offer_id, text)
        return cards.retry_card(refusal, route("character.reedit", kept_id))


async def setup(bot: Wergild) -> None:
    await bot.add_cog(Characters())
