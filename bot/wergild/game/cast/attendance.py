"""Marking a player absent, which takes them out of the party, and present again."""

from dataclasses import replace

from wergild.game.act import Act
from wergild.game.actions import action
from wergild.game.events.succession import AttendanceMarked
from wergild.rules.refusal import Refusal
from wergild.store.characters import CHARACTERS


@action
async def mark(act: Act, user_id: int, *, absent: bool) -> None:
    """Every character of theirs is marked, so that changing to another changes nothing."""
    act.require_gm("mark a player absent or present")
    theirs = await act.records.find(CHARACTERS, owner_id=user_id, retired=False)
    if not theirs:
        raise Refusal("That player has no character. /character list shows who has.")
    if all(each.absent == absent for each in theirs):
        raise Refusal(f"That player is already marked {'absent' if absent else 'present'}.")
    for character in theirs:
        act.records.put(CHARACTERS, replace(character, absent=absent))
    living = tuple(each.who for each in theirs if not each.body.dead)
    act.tell(AttendanceMarked(user_id, living, absent))
