"""An exchange from bare numbers, for groups whose sheets are on paper."""

from dataclasses import dataclass, replace

from wergild.rules.arms import arms
from wergild.rules.book import Rulebook
from wergild.rules.book.arms import Armour, Use, Weapon
from wergild.rules.character import Character, Stance
from wergild.rules.defence import Guard, choose
from wergild.rules.dice import Dice, parse
from wergild.rules.events.harm import Wounded
from wergild.rules.exchange import Attack, resolve, swing
from wergild.rules.fumbles import Ground
from wergild.rules.gear import Item, Place
from wergild.rules.sheet import Sheet, Training
from wergild.rules.step import RuleEvent

_WEAPON = "weapon"
# So many hit points that no blow is more than minor, for a fighter whose own are not known.
_UNKNOWN_HP = 10**30


@dataclass(frozen=True)
class Numbers:
    """`hp` is the defender's, unhurt. Given both a parry and a dodge, they take the better."""

    attack: int
    damage: str
    parry: int | None = None
    dodge: int | None = None
    armour: str | None = None
    hp: int | None = None


def paper_exchange(numbers: Numbers, book: Rulebook, dice: Dice) -> tuple[Attack, list[RuleEvent]]:
    """The real exchange, between two stand-ins, whose negative ids are no character's."""
    attacker = _stand_in(-1, "Attacker", Training(_WEAPON, attack=numbers.attack), numbers.damage)
    defender = _stand_in(-2, "Defender", Training(_WEAPON), "0")
    if numbers.hp is not None:
        defender = replace(defender, sheet=replace(defender.sheet, hit_points=numbers.hp))
    if numbers.armour is not None:
        armour = book.armour(numbers.armour) or Armour(
            name="Armour", stops=parse(numbers.armour).text
        )
        worn = Item(armour.name, place=Place.READY, armour=armour, id=3)
        defender = replace(defender, gear=(*defender.gear, worn))
    options = [Guard(numbers.parry, arms(defender, book)[0])] if numbers.parry else []
    options += [Guard(numbers.dodge)] if numbers.dodge else []
    attack = swing(attacker, arms(attacker, book)[0], defender, 0, book, dice)
    guard = choose(Stance.BEST, options, attack.check.outcome, in_fight=False)
    events = resolve(attack, guard, Ground(), book, dice).events
    known = {defender.who} if numbers.hp is not None else set()
    return attack, [e for e in events if not isinstance(e, Wounded) or e.who in known]


def _stand_in(number: int, name: str, training: Training, damage: str) -> Character:
    weapon = Weapon(name=_WEAPON, uses=(Use(damage=parse(damage).text),), graded=False)
    held = Item(_WEAPON, place=Place.READY, weapon=weapon, id=number)
    return Character(
        number, name, Sheet({}, training=(training,), hit_points=_UNKNOWN_HP), gear=(held,)
    )
