"""The words for plain rolls and checks."""

from wergild.game.events.table import Checked, Contested, Rolled, RolledInSecret, TableEvent
from wergild.rules.character import Who
from wergild.rules.checks import Outcome
from wergild_cogs.cards.card import Tone
from wergild_cogs.cards.lines.line import Line
from wergild_cogs.cards.words import against, dotted, faces, mention, name, plain

_OUTCOMES = {
    Outcome.CRITICAL: ("🌟 Critical!", Tone.GOOD),
    Outcome.SUCCESS: ("✅ Success", Tone.GOOD),
    Outcome.FAILURE: ("❌ Failure", Tone.QUIET),
    Outcome.FUMBLE: ("💥 Fumble!", Tone.BAD),
}


def line(event: TableEvent) -> Line:
    match event:
        case Rolled(label, roll):
            return Line(dotted(f"🎲 {roll.total:,}", plain(label)), faces(roll))
        case Checked(who, label, outcome, check):
            word, tone = _OUTCOMES[outcome]
            return Line(dotted(word, _whose(who, label)), against(check), tone)
        case Contested(who, label, overcome, contest):
            word, tone = _OUTCOMES[Outcome.SUCCESS if overcome else Outcome.FAILURE]
            scores = who and contest and f"{contest.active} vs {contest.passive}"
            dice = contest and (against(contest.check) or "the gap is too wide to need a roll")
            return Line(dotted(word, _whose(who, label)), dotted(scores, dice), tone)
        case RolledInSecret(user_id):
            return Line("🤫 A secret roll", f"by {mention(user_id)}", Tone.QUIET)


def _whose(who: Who | None, label: str) -> str:
    return ": ".join(filter(None, [who and name(who), plain(label)]))
