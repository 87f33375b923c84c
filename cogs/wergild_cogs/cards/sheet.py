"""A character's sheet as a card, in short lines that suit a phone."""

from collections.abc import Iterator

from wergild.game.sheets import Glimpse, SheetView
from wergild.rules.arms import Arm, arms, attack_chance, damage_dice, parry_chance
from wergild.rules.book import Rulebook
from wergild.rules.book.arms import Mode
from wergild.rules.carrying import capacity_kg
from wergild.rules.chances import skill_chance, worn_armour
from wergild.rules.character import Character, Due, Effect, Status, hit_points, score
from wergild.rules.gear import Item, Place
from wergild.rules.measures import format_duration
from wergild.rules.money import format_money
from wergild.rules.names import fold
from wergild.rules.sheet import damage_bonus, max_hit_points
from wergild.rules.talents import talents
from wergild_cogs.cards.card import Block, Button, Card, Menu, Option, Style, Tone, route
from wergild_cogs.cards.lines.characters import kit_buttons, kit_words
from wergild_cogs.cards.words import counted, dotted, lines, name, plain, points

_BAR = 10
_MENU = 25
_MOST_MENUS = 4
_MOST_REQUESTS = 3
_MOST_PACKED = 20
_MOST_NOTES = 600
_TYPED = "†"
_DOWN = {Status.UNCONSCIOUS: "😵", Status.PARALYSED: "🧊", Status.DEAD: "💀"}


def sheet_card(view: SheetView | Glimpse, *, replaces: bool = False) -> Card:
    if isinstance(view, Glimpse):
        text = f"### {name(view.who)}\nLooks **{view.health}**."
        return Card([text, [_refresh(view.who.id)]], Tone.QUIET, replaces=replaces)
    character, book = view.character, view.book
    blocks: list[Block] = [
        lines(heading(character), health_bar(character, book), *_conditions(view)),
        *sections(character, book),
        lines(
            f"**Purse** {format_money(view.wallet_sb, book)}",
            f"-# {dotted(f'Defence: {character.stance}', _role(character))}",
        ),
        *_requests(view),
        *(_menus(character, book) if view.controlled and view.status is not Status.DEAD else ()),
        list(_buttons(view)),
    ]
    return Card(blocks, Tone.PLAIN if view.status is Status.UP else Tone.BAD, replaces=replaces)


def heading(character: Character) -> str:
    sheet = character.sheet
    age = None if sheet.age is None else f"age {sheet.age}"
    about = dotted(*sheet.classes, "sorcerer" if sheet.sorcerer else None, sheet.nation, age)
    return lines(f"### {name(character.who)}", about and f"-# {plain(about)}")


def health_bar(character: Character, book: Rulebook) -> str:
    left, most = hit_points(character, book), max_hit_points(character.sheet, book)
    # Any wound shows, and so does any life.
    full = max(min(left, 1), _BAR * left // max(most, 1))
    typed = _TYPED * (character.sheet.hit_points is not None)
    return f"{'▰' * full}{'▱' * (_BAR - full)} **{left}/{most} HP**{typed}"


def sections(character: Character, book: Rulebook) -> list[str]:
    """What is written on the sheet, and the gear."""
    sheet = character.sheet
    skills = [f"{plain(each)} {skill_chance(character, each, book)}%" for each in sheet.skills]
    bonus = damage_bonus(sheet, Mode.MELEE, book) + _TYPED * (sheet.damage_bonus is not None)
    notes = sheet.notes[:_MOST_NOTES] + "…" * (len(sheet.notes) > _MOST_NOTES)
    overrules = (sheet.hit_points, sheet.damage_bonus, *(each.damage for each in sheet.training))
    typed = any(each is not None for each in overrules)
    return [
        lines(
            *_attributes(character, book),
            _titled("Damage bonus", "" if bonus == "0" else plain(bonus)),
            _titled("Injuries", plain(", ".join(sheet.injuries))),
        ),
        lines(*_weapons(character, book)),
        lines(
            _titled("Armour", _armour(character, book)),
            _titled("Skills", dotted(*skills)),
            _titled("Pack", _pack(character)),
            _titled("Bounty", plain(sheet.bounty or "")),
            _titled("Can carry", f"{kg:,} kg" if (kg := capacity_kg(character, book)) else ""),
            _titled("Notes", plain(notes)),
            f"-# {_TYPED} typed on the sheet, in place of what the rules give" if typed else None,
        ),
    ]


def _titled(title: str, text: str) -> str:
    return text and f"**{title}** {text}"


def _role(character: Character) -> str:
    if character.npc:
        return "NPC" if character.revealed else "unrevealed NPC"
    return dotted(f"played by <@{character.owner_id}>", "absent" * character.absent)


def _attributes(character: Character, book: Rulebook) -> list[str]:
    shown = []
    for attribute, lasting in character.sheet.attributes.items():
        now = score(character, attribute, book)
        shown.append(f"{attribute} **{now}**{f' of {lasting}' * (now != lasting)}")
    return [dotted(*shown[:4]), dotted(*shown[4:])]


def _conditions(view: SheetView) -> Iterator[str]:
    character = view.character
    if view.status is not Status.UP:
        yield f"{_DOWN[view.status]} **{view.status.capitalize()}**"
    if view.status is Status.DEAD:
        return
    if character.body.majors:
        yield f"🩸 {counted(len(character.body.majors), 'major wound')}, unhealed"
    if character.prone:
        yield "🔻 Prone: attacks at half chance"
    if character.strained:
        yield f"💢 Strained: half chance for {counted(character.strained, 'more attack')}"
    if view.poisoned:
        yield "🧪 Poisoned"
    yield from filter(None, (_effect(effect, view.book) for effect in character.effects))


def _effect(effect: Effect, book: Rulebook) -> str | None:
    time = format_duration(effect.in_seconds, book)
    match effect.due:
        case Due.COLLAPSE:
            rounds = -(-effect.in_seconds // book.combat.round_seconds)
            return f"⏳ Drops after {counted(rounds, 'round')} unless healed"
        case Due.DEATH:
            return f"⏳ Dies in {time}"
        case Due.PARALYSIS_ENDS | Due.SLEEP_ENDS:
            return f"⏳ The {effect.due} in {time}"
        case Due.ILLNESS:
            return f"⏳ Ill for {counted(effect.days, 'more day')}"
        case Due.REMEDY:
            return f"🌿 {plain(effect.name) or 'A remedy'} works in {time}"
        case Due.BREWING | Due.FORAGING:
            return f"⏳ May try {effect.due} again in {time}"
        case Due.BONUS_ENDS:
            return f"✨ +{effect.bonus}% to {plain(', '.join(effect.skills))} for {time}"
        case Due.WAKE | Due.REST:
            return None


def _weapons(character: Character, book: Rulebook) -> Iterator[str]:
    """Each weapon that is owned or trained in. Other uses of one are shown only if trained."""
    every = arms(character, book)
    for arm in every:
        if arm.training.weapon or (arm.item and arm.label == arm.name):
            yield _arm(character, arm, book)
    used = {arm.training for arm in every}
    for each in character.sheet.training:
        if each not in used:
            chances = (("attack", each.attack), ("parry", each.parry))
            figures = [f"{what} {chance}%" for what, chance in chances if chance is not None]
            thrown = f" ({each.mode})" * (each.mode is Mode.THROWN)
            yield f"▫️ {plain(each.weapon)}{thrown}\n-# {dotted(*figures, 'not owned')}"


def _arm(character: Character, arm: Arm, book: Rulebook) -> str:
    parries = arm.mode in (Mode.MELEE, Mode.NATURAL)
    chances = dotted(
        f"{attack_chance(character, arm, book)}%",
        f"parry {parry_chance(character, arm, book)}%" if parries else None,
    )
    dice = "+".join(damage_dice(character, arm, book)).replace("+-", "-").replace("++", "+")
    damage = plain(dice) + _TYPED * (arm.training.damage is not None)
    icon = "🛡️" if arm.weapon.shield else "⚔️" if parries else "🏹"
    state = _state(arm.item) if arm.item else None
    return f"{icon} **{plain(arm.label)}** {chances}\n-# {dotted(damage, state)}"


def _state(item: Item) -> str:
    if item.broken:
        return "**broken**"
    wear = f"{points(item.points_hundredths)}/{points(item.original_hundredths)}"
    place = {Place.READY: "in hand", Place.PACK: "packed", Place.GROUND: "**on the ground**"}
    return dotted(
        item.grade and f"{plain(item.grade)} {wear}",
        None if item.demon_con is None else f"demon, CON {item.demon_con}",
        "poisoned" if item.coating else None,
        place[item.place],
    )


def _armour(character: Character, book: Rulebook) -> str:
    worn, hide = worn_armour(character, book), character.sheet.hide
    return dotted(
        f"{plain(worn.name)}, stops {plain(worn.stops)}" if worn else None,
        hide and f"natural, stops {plain(hide)}",
    )


def _pack(character: Character) -> str:
    packed = [
        plain(item.name)
        + f" ×{item.quantity:,}" * (item.quantity > 1)
        + (f" ({counted(item.charges, 'charge')})" if item.special else "")
        for item in character.gear
        if not item.weapon and not (item.armour and item.place is Place.READY)
    ]
    more = len(packed) - _MOST_PACKED
    return dotted(*packed[:_MOST_PACKED], f"{more} more in /gear show" if more > 0 else None)


def _requests(view: SheetView) -> Iterator[Block]:
    for offer_id, kit in list(view.waiting.items())[:_MOST_REQUESTS]:
        yield f"⏳ Waiting for a GM: {kit_words(kit.names, kit.money_sb, view.book)}."
        if view.for_gm:
            yield kit_buttons(offer_id)


def _menus(character: Character, book: Rulebook) -> Iterator[Menu]:
    """The first menu has what they are trained in or armed with, and the others run from A to Z."""
    every = talents(character, 0, book)
    first, rest = every[:_MENU], sorted(every[_MENU:], key=lambda talent: fold(talent.name))
    runs = [first, *(rest[at : at + _MENU] for at in range(0, len(rest), _MENU))]
    for number, run in enumerate(runs[:_MOST_MENUS]):
        title = f"More skills: {run[0].name} to {run[-1].name}" if number else "Roll a skill"
        options = [Option(f"{talent.name} {talent.chance}%", talent.name) for talent in run]
        yield Menu(title, route("character.roll", character.id, number), options)


def _buttons(view: SheetView) -> Iterator[Button]:
    character = view.character
    if view.controlled and character.prone and view.status is Status.UP:
        yield Button("Stand up", route("stand", character.id), Style.MAIN)
    yield _refresh(character.id)
    if view.controlled:
        yield Button("Edit", route("character.edit", character.id))


def _refresh(character_id: int) -> Button:
    return Button("Refresh", route("character.show", character_id))
