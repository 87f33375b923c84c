"""Rolling dice and checks for their own sake."""

from dataclasses import replace

from wergild.game import roster
from wergild.game.act import Act
from wergild.game.actions import action, query
from wergild.game.events.table import Checked, Contested, Rolled
from wergild.game.game import NO_SERVER
from wergild.rules.book.rows import Attribute
from wergild.rules.character import Character, Who, score
from wergild.rules.checks import Check, check, resist
from wergild.rules.names import fold
from wergild.rules.refusal import Refusal
from wergild.rules.requests import (
    AttributeRequest,
    ChanceRequest,
    DiceRequest,
    Request,
    ResistanceRequest,
    SkillRequest,
    read_requests,
)
from wergild.rules.talents import talent_named, talents


@action
async def roll(act: Act, what: str, *, secret: bool = False, character: str | None = None) -> None:
    requests = read_requests(what)
    if character:
        await roster.acting(act, character)
    act.secret = secret and act.caller.server_id != NO_SERVER
    for request in requests:
        await _roll(act, request, character)


@action
async def roll_talent(act: Act, character_id: int, skill: str) -> None:
    """A skill picked from a sheet's menu, whose name is never read as dice."""
    await _roll(act, SkillRequest(skill, 0, ""), character_id)


async def _roll(act: Act, request: Request, name: str | int | None) -> None:
    match request:
        case DiceRequest(expression, label):
            act.tell(Rolled(label, expression.roll(act.dice)))
        case ChanceRequest(chance, label):
            _check(act, (await roster.acting(act, name)).who if name else None, label, chance)
        case AttributeRequest(attribute, times, modifier, label):
            roller = await roster.acting(act, name)
            chance = score_of(act, roller, attribute) * times + modifier
            _check(act, roller.who, _titled(f"{attribute}×{times}", modifier, label), chance)
        case SkillRequest(skill, modifier, label):
            roller = await roster.acting(act, name)
            talent = talent_named(skill, roller, modifier, act.book)
            rolled = _check(act, roller.who, _titled(talent.name, modifier, label), talent.chance)
            if rolled.succeeded and talent.tick:
                await act.save(roller.ticked(replace(talent.tick, secret=act.secret)))
        case ResistanceRequest(active, passive, label):
            who, sides = await sides_of(act, request, name)
            contest = resist(*sides, act.book, act.dice)
            act.tell(
                Contested(
                    who, _titled(f"{active} vs {passive}", 0, label), contest.overcome, contest
                )
            )


async def sides_of(
    act: Act, request: ResistanceRequest, name: str | int | None
) -> tuple[Who | None, tuple[int, int]]:
    """The two scores of a contest, and whose sheet any of them came from."""
    active, passive = request.active, request.passive
    if isinstance(active, int) and isinstance(passive, int):
        return None, (active, passive)
    roller = await roster.acting(act, name)
    return roller.who, (score_of(act, roller, active), score_of(act, roller, passive))


def score_of(act: Act, character: Character, side: Attribute | int) -> int:
    value = score(character, side, act.book) if isinstance(side, Attribute) else side
    if value is None:
        raise Refusal(f"{character.name}'s sheet has no {side}.")
    return value


def _check(act: Act, who: Who | None, label: str, chance: int) -> Check:
    rolled = check(chance, act.dice)
    act.tell(Checked(who, label, rolled.outcome, rolled))
    return rolled


def _titled(name: str, modifier: int, label: str) -> str:
    return " ".join(
        filter(None, [name, f"{modifier:+}" if modifier else "", label and f"({label})"])
    )


@query
async def complete(act: Act, typed: str, character: str | None) -> list[str]:
    """Only names that begin as typed: anything else may be dice, which must be left alone."""
    known = talents(await roster.acting(act, character), 0, act.book)
    return [talent.name for talent in known if fold(talent.name).startswith(fold(typed))]
