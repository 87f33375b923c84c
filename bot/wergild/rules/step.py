"""What a rule returns."""

from typing import NamedTuple

from wergild.rules.character import Character
from wergild.rules.events.combat import CombatEvent
from wergild.rules.events.harm import HarmEvent

RuleEvent = CombatEvent | HarmEvent


class Step(NamedTuple):
    """A character's new state, and how it came about."""

    character: Character
    events: tuple[RuleEvent, ...] = ()

    def then(self, following: "Step") -> "Step":
        return Step(following.character, (*self.events, *following.events))


class Scene:
    """Gathers the steps of a rule that touches several characters."""

    def __init__(self, *cast: Character) -> None:
        self.cast = {character.id: character for character in cast}
        self.events: list[RuleEvent] = []

    def __getitem__(self, character_id: int) -> Character:
        return self.cast[character_id]

    def take(self, step: Step) -> None:
        self.cast[step.character.id] = step.character
        self.events += step.events

    def result(self) -> "Result":
        return Result(tuple(self.cast.values()), tuple(self.events))


class Result(NamedTuple):
    """Several characters' new states, and how they came about."""

    characters: tuple[Character, ...]
    events: tuple[RuleEvent, ...]
