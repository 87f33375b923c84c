"""Changes to how a server plays."""

from dataclasses import dataclass

from wergild.rules.book.house import HouseRules


@dataclass(frozen=True)
class Setup:
    """Everything that /setup sets."""

    gm_role_id: int | None
    approval: bool
    house: HouseRules


@dataclass(frozen=True)
class SetupChanged:
    old: Setup
    new: Setup
