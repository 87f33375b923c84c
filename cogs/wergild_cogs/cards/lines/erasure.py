"""The words for an erased campaign or player."""

from wergild.game.events.erasure import CampaignErased, ErasureEvent, PlayerErased, SheetErased
from wergild.rules.book import Rulebook
from wergild.rules.money import format_money
from wergild_cogs.cards.card import Tone
from wergild_cogs.cards.lines.line import Line
from wergild_cogs.cards.words import counted, dotted


def line(event: ErasureEvent, book: Rulebook) -> Line:
    match event:
        case CampaignErased():
            return Line("🗑️ The campaign is erased", "/character import begins a new one", Tone.BAD)
        case PlayerErased(characters, to_party_sb):
            detail = dotted(
                f"{counted(characters, 'character')} gone" if characters else None,
                f"{format_money(to_party_sb, book)} to the party purse" if to_party_sb else None,
            )
            return Line("🗑️ A player's data is erased", detail or None, Tone.QUIET)
        case SheetErased():
            return Line("📜 Part of a sheet, since erased", tone=Tone.QUIET)
