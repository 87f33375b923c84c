"""/wallet."""

from discord import app_commands
from discord.ext import commands

from wergild.client import Wergild
from wergild.game import accounts
from wergild.game.treasure import wallets
from wergild_cogs.cards.card import Card
from wergild_cogs.cards.money import statement_card
from wergild_cogs.cards.report import report_card
from wergild_cogs.desk.answering import answers
from wergild_cogs.desk.asking import Interaction, caller
from wergild_cogs.desk.options import Completed

_any = Completed(lambda asking, typed, _: accounts.complete(asking, typed, own=False))
_own = Completed(lambda asking, typed, _: accounts.complete(asking, typed, own=True))
AnyAccount = app_commands.Transform[str, _any]
OwnAccount = app_commands.Transform[str, _own]


class Wallet(commands.GroupCog, name="wallet", description="Money, and the party purse"):
    @app_commands.command()
    @answers
    async def show(self, interaction: Interaction, character: AnyAccount | None = None) -> Card:
        """See a wallet, the party purse, and what has lately come and gone.

        Args:
            character: A character or the party purse; your active character if left out
        """
        return statement_card(await wallets.show(caller(interaction), character))

    @app_commands.command()
    @answers
    async def pay(
        self,
        interaction: Interaction,
        to: AnyAccount,
        amount: str,
        note: str | None = None,
        character: OwnAccount | None = None,
    ) -> Card:
        """Pay another character, or pay into the party purse.

        Args:
            to: A character or the party purse
            amount: Such as 250, 12.5 LB or 3 LG 7 SS
            note: What it is for
            character: Who pays; your active character if left out. The GM may name the party purse
        """
        return report_card(await wallets.pay(caller(interaction), to, amount, note, character))

    @app_commands.command()
    @answers
    async def adjust(
        self, interaction: Interaction, character: OwnAccount, amount: str, note: str | None = None
    ) -> Card:
        """GM: add money to a wallet, or take some away.

        Args:
            character: A character or the party purse
            amount: Such as 250 to add, or -3 LG 7 SS to take away
            note: Why
        """
        return report_card(await wallets.adjust(caller(interaction), character, amount, note))


async def setup(bot: Wergild) -> None:
    await bot.add_cog(Wallet())
