"""How much a character can carry in comfort."""

from wergild.rules.book import Rulebook
from wergild.rules.book.rows import Attribute
from wergild.rules.chances import skill_total
from wergild.rules.character import Character


def capacity_kg(character: Character, book: Rulebook) -> int | None:
    """Rounded down. A creature with neither the skill nor STR has no figure."""
    rule = book.carrying
    if percent := skill_total(character, rule.skill, book):
        return rule.kg_per_point * percent // book.ratings.percent_per_point
    strength = character.sheet.attributes.get(Attribute.STR)
    return None if strength is None else rule.kg_per_point * strength // rule.strength_per_point
