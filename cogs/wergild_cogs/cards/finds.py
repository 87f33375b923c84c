"""What a forager can look for."""

from wergild.game.harm.lore import Finds
from wergild.rules.book.harm import Plant
from wergild_cogs.cards.card import Card, Menu, Option, route
from wergild_cogs.cards.words import name


def finds_card(finds: Finds) -> Card:
    options = [
        Option(plant.item, plant.item, remedy_note(plant))
        for plant in reversed(finds.plants)
        if plant.item
    ]
    heading = f"### 🌿 What does {name(finds.who)} look for?\n-# {finds.chance}%, once a game day"
    return Card([heading, Menu("Forage for…", route("herb.forage", finds.who.id), options)])


def remedy_note(plant: Plant | None) -> str | None:
    if plant is None or plant.delay is None:
        return None
    return f"heals {plant.heals or 'every wound'} after {plant.delay} {plant.unit}"
