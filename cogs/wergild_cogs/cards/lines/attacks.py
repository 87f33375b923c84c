"""The words and buttons for an attack that waits for its answer."""

from wergild.game.attacks import TAKE_IT
from wergild.game.events.attacks import AttackEvent, AttackLapsed, DefenceAsked, MishapDue
from wergild_cogs.cards.card import Button, Style, Tone, route
from wergild_cogs.cards.lines.line import Line
from wergild_cogs.cards.words import name, plain

_MOST_PARRIES = 6


def line(event: AttackEvent) -> Line:
    match event:
        case DefenceAsked(who, _, owner_id):
            asked = f"<@{owner_id}>" if owner_id and not who.npc else "GM"
            text = f"{asked}, how does {name(who)} answer?"
            return Line(text, buttons=_answers(event), ping=None if who.npc else owner_id)
        case AttackLapsed(who, target, reason):
            text = f"{name(who)}'s attack on {name(target)} comes to nothing"
            return Line(text, plain(reason), Tone.QUIET)
        case MishapDue(roll):
            return Line(
                f"⚠️ A roll of {roll} is a mishap for the weapon.",
                "Roll d100: above its quality points it breaks, and otherwise it wears.",
            )


def _answers(asked: DefenceAsked) -> list[Button]:
    several = sum(answer.weapon is not None for answer in asked.answers) > 1
    buttons = []
    for at, answer in enumerate(asked.answers):
        if answer.weapon and at >= _MOST_PARRIES:
            continue
        label = "Parry" if answer.weapon else "Dodge"
        label += f" {asked.chances[at]}%" if asked.chances else ""
        label += f" · {answer.weapon}" if answer.weapon and several else ""
        style = Style.PLAIN if at else Style.MAIN
        buttons.append(Button(label, route("defend", asked.offer_id, answer.key), style))
    return [*buttons, Button("Take it", route("defend", asked.offer_id, TAKE_IT), Style.DANGER)]
