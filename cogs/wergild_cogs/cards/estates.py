"""The preview of where a dead character's goods will go."""

from wergild.game.cast.estates import WillPreview
from wergild_cogs.cards.card import Button, Card, Menu, Option, Style, Tone, route
from wergild_cogs.cards.lines.loot import inventory
from wergild_cogs.cards.lines.succession import money_words
from wergild_cogs.cards.words import lines, name

NO_HEIR = 0


def will_card(preview: WillPreview, *, replaces: bool = False) -> Card:
    bequest, book = preview.bequest, preview.book
    heir, money = bequest.heir, money_words(bequest, book)
    text = lines(
        f"### Pass {name(bequest.who)}'s goods to {name(heir) if heir else 'the party'}?",
        money and f"**Money** {money}",
        f"**Gear** to {name(heir) if heir else 'the pile, to be claimed'}" * bool(bequest.items),
        f"-# {inventory(bequest.items, book)}" * bool(bequest.items),
    )
    options = [Option("The party", str(NO_HEIR))] if heir else []
    options += [Option(each.name, str(each.id)) for each in preview.heirs if each != heir]
    menus = [Menu("Choose an heir", route("estate.heir", bequest.who.id), options)] * bool(options)
    accept = Button("Pass them on", route("estate.pass", preview.offer_id), Style.ACCEPT)
    return Card([text, *menus, [accept]], Tone.MONEY, replaces=replaces)
