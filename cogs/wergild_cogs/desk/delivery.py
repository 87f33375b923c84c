"""Carrying out one notice from the outbox."""

from contextlib import suppress
from dataclasses import dataclass

import discord

from wergild.client import Wergild
from wergild.game import post, reports
from wergild.game.combat import boards
from wergild.game.combat.boards import Board
from wergild.game.game import Caller
from wergild.game.post import Errand, Notice
from wergild_cogs.cards.board import board_card
from wergild_cogs.cards.card import Card
from wergild_cogs.cards.report import report_card
from wergild_cogs.cards.undo import redrawn_card
from wergild_cogs.desk.asking import Interaction
from wergild_cogs.desk.drawing import drawn
from wergild_cogs.desk.resending import resent


def may_post(channel: object, may: discord.Permissions) -> bool:
    in_thread = isinstance(channel, discord.Thread)
    return may.view_channel and (may.send_messages_in_threads if in_thread else may.send_messages)


@dataclass(frozen=True)
class Delivery:
    """`occasion` is the interaction that was just answered, if there was one."""

    bot: Wergild
    asking: Caller
    notice: Notice
    occasion: Interaction | None

    async def make(self) -> None:
        subject_id = self.notice.subject_id
        match self.notice.kind:
            case Errand.POST:
                if report := await post.public_report(self.asking, subject_id):
                    message_id = await self._send(report_card(report))
                    await reports.note_message(self.asking, subject_id, message_id)
            case Errand.REDRAW:
                if posted := await post.posted(self.asking, subject_id):
                    await self._edit(posted.message_id, redrawn_card(posted))
            case Errand.BOARD:
                await self._show_board(subject_id)

    async def _show_board(self, fight_id: int) -> None:
        """An edit notifies nobody, so a board is posted afresh when the fight moves."""
        view = await boards.public(self.asking, fight_id)
        if isinstance(view, Board):
            if view.message_id:
                await boards.note_removed(self.asking, fight_id)
                await self._delete(view.message_id)
            return
        board, card = view.board, board_card(view, private=False)
        # While a defence is awaited, the card that asks for it keeps the bottom of the channel.
        settled = board.shown_step == board.step or (
            view.questions and board.shown_step is not None
        )
        if settled and board.message_id and await self._edit(board.message_id, card):
            return
        await boards.note_posted(self.asking, view, await self._send(card))
        self.bot.dispatch("board_posted", board.channel_id)
        if board.message_id:
            await self._delete(board.message_id)

    @property
    def _channel(self) -> discord.PartialMessageable:
        return self.bot.get_partial_messageable(self.notice.channel_id)

    @property
    def _barred(self) -> Interaction | None:
        """The occasion, if it shows that the bot may not post here except in answer to it."""
        here = self.occasion
        if here is None or here.channel_id != self.notice.channel_id:
            return None
        return None if may_post(here.channel, here.app_permissions) else here

    @property
    def _shut_out(self) -> bool:
        """To edit or delete its own message, the bot need only see the channel."""
        barred = self._barred
        return barred is not None and not barred.app_permissions.view_channel

    async def _send(self, card: Card) -> int:
        if barred := self._barred:
            return int((await barred.followup.send(**drawn(card), wait=True)).id)
        # Discord posts one message for a nonce, however often it is sent.
        nonce = f"{self.asking.server_id % 10**12}-{self.notice.id}"
        return (await resent(lambda: self._channel.send(**drawn(card), nonce=nonce))).id

    async def _edit(self, message_id: int, card: Card) -> bool:
        if self._shut_out:
            return False
        message = self._channel.get_partial_message(message_id)
        try:
            await resent(lambda: message.edit(**drawn(card, editing=True)))
        except discord.NotFound:
            return False
        return True

    async def _delete(self, message_id: int) -> None:
        if not self._shut_out:
            with suppress(discord.NotFound):
                await resent(self._channel.get_partial_message(message_id).delete)
