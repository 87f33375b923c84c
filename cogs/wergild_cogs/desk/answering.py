"""The one way to answer an interaction, whatever happens while it is being worked out."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from wergild.game import reports, unposted
from wergild.game.game import NO_SERVER, Unavailable
from wergild.rules.refusal import Refusal
from wergild_cogs.cards.card import Card, Form, Tone
from wergild_cogs.cards.words import plain
from wergild_cogs.desk.asking import Interaction, caller
from wergild_cogs.desk.drawing import drawn, drawn_form
from wergild_cogs.desk.pace import pace_of

log = logging.getLogger(__name__)

P = ParamSpec("P")
C = TypeVar("C")

# Discord allows three seconds, some of which go on the journey there and back.
PATIENCE_SECONDS = 2


def answers(
    command: Callable[Concatenate[C, Interaction, P], Awaitable[Card | Form]],
) -> Callable[Concatenate[C, Interaction, P], Coroutine[Any, Any, None]]:
    """Makes a slash command of a method that returns a card or a form, or raises a refusal."""

    @wraps(command)
    async def callback(
        cog: C, interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        await answer(interaction, lambda: command(cog, interaction, *args, **kwargs))

    return callback


async def answer(interaction: Interaction, work: Callable[[], Awaitable[Card | Form]]) -> None:
    task = asyncio.create_task(_outcome(interaction, work))
    try:
        done, _ = await asyncio.wait([task], timeout=PATIENCE_SECONDS)
        if not done:
            await interaction.response.defer(ephemeral=True)
        await _reply(interaction, await task)
    except (discord.HTTPException, OSError) as error:
        log.warning("The answer to interaction %s was lost: %s", interaction.id, error)
        await _keep_for_later(interaction, await task)
    if interaction.guild_id in interaction.client.game.has_post:
        interaction.client.dispatch("post", interaction.guild_id, interaction)


async def _outcome(
    interaction: Interaction, work: Callable[[], Awaitable[Card | Form]]
) -> Card | Form:
    try:
        pace_of(interaction.client).admit(interaction.user.id)
        return await work()
    except Refusal as refusal:
        return refusal_card(str(refusal))
    except Unavailable as error:
        log.warning("Interaction %s found the database unavailable: %s", interaction.id, error)
        return refusal_card(
            "The database is busy, full or out of reach, so nothing was changed. "
            "Try again, and tell whoever hosts the bot if it goes on."
        )
    except Exception as error:
        return apology(interaction, error)


def refusal_card(reason: str) -> Card:
    return Card([f"⚠️ {plain(reason)}"], Tone.WARNING)


def apology(interaction: Interaction, error: BaseException) -> Card:
    log.error("Interaction %s failed", interaction.id, exc_info=error)
    return Card(
        [f"Sorry, that went wrong at our end.\n-# Log reference {interaction.id}"], Tone.BAD
    )


async def _reply(interaction: Interaction, card: Card | Form) -> None:
    if isinstance(card, Form):
        if not interaction.response.is_done():
            await interaction.response.send_modal(drawn_form(card))
            return
        card = refusal_card("The form took too long to open. Please try again.")
    message_id = await _show(interaction, card)
    if card.aside:
        await interaction.followup.send(**drawn(card.aside), ephemeral=True)
    asking = caller(interaction)
    if unposted.awaits(asking):
        interaction.client.dispatch("news", interaction)
    if card.entry_id and message_id and not card.private and asking.server_id != NO_SERVER:
        await reports.note_message(asking, card.entry_id, message_id)


async def _show(interaction: Interaction, card: Card) -> int | None:
    """Show the card to the right people, and return its message's id."""
    response, tapped = interaction.response, interaction.message
    replaces = tapped is not None and card.replaces and (tapped.flags.ephemeral or not card.private)
    if not replaces and not response.is_done():
        return (await response.send_message(**drawn(card), ephemeral=card.private)).message_id
    # What is left is to edit: the tapped card, or the private placeholder of a slow command.
    if replaces or response.type is discord.InteractionResponseType.deferred_channel_message:
        in_place = card.private or (tapped is not None and not tapped.flags.ephemeral)
        edit = interaction.edit_original_response if response.is_done() else response.edit_message
        await edit(**drawn(card if in_place else _DONE, editing=True))
        if in_place:
            return tapped.id if tapped else None
    sent = await interaction.followup.send(**drawn(card), ephemeral=card.private, wait=True)
    return int(sent.id)


_DONE = Card(["-# Done."], Tone.QUIET)


async def _keep_for_later(interaction: Interaction, card: Card | Form) -> None:
    """An action stands though its answer was lost, so the channel must still hear of it."""
    if isinstance(card, Card) and card.entry_id and not card.private:
        await reports.post_later(caller(interaction), card.entry_id)
