"""A character as `/character export` gives it."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Gear:
    name: str
    quantity: int
    quality: str | None
    points: Fraction | None
    broken: bool


class Sheet:
    def __init__(self, exported):
        self.json = exported
        self.name = exported["name"]
        self.attributes = exported["attributes"]
        self.wallet_sb = exported["wallet_sb"]
        current = exported["current"]
        self.hp, self.max_hp = current["hp"], current["max_hp"]
        self.dex, self.status = current["DEX"], current["status"]
        self.gear = [
            Gear(
                line["name"],
                line["quantity"],
                line.get("quality"),
                None if line.get("points") is None else Fraction(line["points"]),
                line.get("broken", False),
            )
            for line in exported["gear"]
        ]

    def weapon(self, name):
        found = [line for line in self.gear if line.name == name]
        assert len(found) == 1, f"{self.name} has {len(found)} of {name}: {self.gear}"
        return found[0]
