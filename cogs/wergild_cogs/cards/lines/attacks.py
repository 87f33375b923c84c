"""The words and buttons for an attack that waits for its answer."""

from wergild.game.combat.defences import CANCEL, TAKE_IT
from wergild.game.events.attacks import (
    AttackEvent,
    AttackLapsed,
    DefenceAsked,
    Lapse,
    MishapDue,
    RiposteDeclined,
    RiposteOffered,
)
from wergild_cogs.cards.card import Button, Style, Tone, route
from wergild_cogs.cards.lines.line import Line
from wergild_cogs.cards.words import name

_MOST_PARRIES = 6
_LAPSES = {
    Lapse.CANCELLED: "The GM cancelled it.",
    Lapse.GONE: "One of them has left the game.",
    Lapse.TARGET_DEAD: "{target} has died meanwhile.",
    Lapse.ATTACKER_DOWN: "{who} has gone down meanwhile.",
    Lapse.NO_WEAPON: "{who} no longer has that weapon to hand.",
    Lapse.MOVED_ON: "The fight has moved on without it.",
}


def line(event: AttackEvent) -> Line:
    match event:
        case DefenceAsked() | RiposteOffered():
            return question(event)
        case RiposteDeclined(who):
            return Line(f"{name(who)} lets the opening go", tone=Tone.QUIET)
        case AttackLapsed(who, target, reason):
            text = f"{name(who)}'s attack on {name(target)} comes to nothing"
            return Line(
                text, _LAPSES[reason].format(who=name(who), target=name(target)), Tone.QUIET
            )
        case MishapDue(roll):
            return Line(
                f"⚠️ A roll of {roll} is a mishap for the weapon.",
                "Roll d100: above its quality points it breaks, and otherwise it wears.",
            )


def question(asked: DefenceAsked | RiposteOffered, *, on_board: bool = False) -> Line:
    who = asked.who
    player_id = None if who.npc else asked.owner_id
    player = f"<@{player_id}>" if player_id else "GM"
    if isinstance(asked, DefenceAsked):
        buttons = _answers(asked, "board.defend" if on_board else "defend")
        cost = "A dodge gives up this round's attack." if asked.attack_at_stake else None
        return Line(
            f"{player}, how does {name(who)} answer?", cost, buttons=buttons, ping=player_id
        )
    chance = "" if asked.chance is None else f" {asked.chance}%"
    buttons = [
        Button(f"Riposte{chance}", route("riposte", asked.offer_id), Style.MAIN),
        Button("Let it go", route("riposte.decline", asked.offer_id)),
    ]
    return Line(f"🤺 {player}, does {name(who)} riposte?", buttons=buttons, ping=player_id)


def _answers(asked: DefenceAsked, verb: str) -> list[Button]:
    several = sum(answer.weapon is not None for answer in asked.answers) > 1
    buttons = []
    for at, answer in enumerate(asked.answers):
        if answer.weapon and at >= _MOST_PARRIES:
            continue
        label = "Parry" if answer.weapon else "Dodge"
        label += f" {asked.chances[at]}%" if asked.chances else ""
        label += f" · {answer.weapon}" if answer.weapon and several else ""
        style = Style.PLAIN if at else Style.MAIN
        buttons.append(Button(label, route(verb, asked.offer_id, answer.key), style))
    return [
        *buttons,
        Button("Take it", route(verb, asked.offer_id, TAKE_IT), Style.DANGER),
        Button("GM: cancel", route(verb, asked.offer_id, CANCEL)),
    ]
