"""How much each happening matters to a report."""

from collections import Counter
from collections.abc import Collection, Mapping
from itertools import pairwise

from core.reading.vocabulary import Topic
from core.report.plan.context import says_who_was_on_top
from core.tracking.happenings import Context, Happening, Injury, Offence, Play
from core.tracking.phases import IN_PLAY
from core.tracking.state import State

WOODWORK = ("post", "bar", "off_line")  # with a clearance off the line, which is as close
_SELECTOR_SHARE = 0.35
_MOST = 35
_TAME, _BIG_CHANCE = 0.85, 1.4  # sizes
_SURE, _SURE_OF_A_PLAY = 0.85, 0.95  # below that, about one play in four is misread
_EARLY = ("pre_match", "first_half", "half_time")
_TOPICS: dict[Topic, float] = {
    "stakes": 1.0, "table": 1.0, "next_fixture": 0.9, "run_of_play": 0.95, "form": 0.88, "manager": 0.8,
    "team_news": 0.75, "record": 0.72, "quote": 0.0,
}  # fmt: skip
# How many of each to have rewritten. Places are kept for those that come later, so a live match displaces few.
_PLACES = {
    "before": 6, "after": 5, "now": 2, "fixture": 2, "first_half judgement": 3, "second_half judgement": 2,
    "first_half action": 6, "second_half action": 6,
}  # fmt: skip


def weight(happening: Happening, importance: Mapping[str, float]) -> float:
    """From 0 to 1: what the play reader makes of it, and the selector's score if that has come."""
    own = _own_weight(happening) * (0.5 + happening.confidence / 2)
    return own + _SELECTOR_SHARE * (importance.get(happening.id, own) - own)


def _own_weight(happening: Happening) -> float:
    match happening:
        case Play(outcome="post" | "bar" | "off_line"):
            return 0.7 if happening.offside else 1.0
        case Play():
            return (0.1 + 0.38 * happening.size) * (0.75 if happening.offside or happening.outcome == "blocked" else 1)
        case Injury():
            return 0.45 if happening.out else 0.05
        case Offence():
            return 0.42 if happening.sanction == "claim" else 0.05
        case Context():
            aside = happening.when == "before" and happening.phase != "pre_match"  # said to fill a lull
            return (0.1 + 0.42 * happening.worth) * _TOPICS[happening.topic] * (0.8 if aside else 1)
    return 0.0


def is_big(play: Play) -> bool:
    return not play.offside and (play.size >= _BIG_CHANCE or play.outcome in WOODWORK)


def is_sure(happening: Happening) -> bool:
    return happening.confidence >= (_SURE_OF_A_PLAY if isinstance(happening, Play) else _SURE)


def surely_happened(play: Play) -> bool:
    """Enough for a heading, which cannot be flagged for one attempt."""
    return is_sure(play) and play.phase in IN_PLAY and not play.offside


def may_be_told(happening: Happening, worded: bool = True) -> bool:
    """A big chance is worth telling even with a flag on it, if a rewrite agrees or the woodwork was hit."""
    big = isinstance(happening, Play) and is_big(happening) and (worded or happening.outcome in WOODWORK)
    return big or is_sure(happening)


def is_tame(play: Play) -> bool:
    return play.size < _TAME and play.outcome not in WOODWORK


def of_an_event(happening: Happening) -> bool:
    """It says how a goal, a penalty or a dismissal came about, and is told whenever that is."""
    if isinstance(happening, Offence):
        return happening.sanction not in ("yellow", "claim")
    return isinstance(happening, Play) and happening.event_id is not None


def is_a_meaning(context: Context) -> bool:
    """It says what the result means."""
    return context.when == "after" and context.topic in ("stakes", "table")


def tellable(context: Context) -> bool:
    """How things stood at some point in play is stale by the time that it is read."""
    stale = context.when == "now" and context.topic in ("stakes", "table")
    return context.topic != "quote" and context.worth >= 0.5 and not stale


def continues_a_list(first: Context, then: Context) -> bool:
    """Of the fixtures to come that a preview gives, only the first is next."""
    return first.topic == then.topic == "next_fixture" and first.comment_id == then.comment_id and then.when == "before"


def worth_rewriting(state: State, importance: Mapping[str, float], must_tell: Collection[str] = ()) -> list[Happening]:
    """What to ask the rewriter for, the most important first: every event's how, and the best of the rest."""
    happenings: list[Happening] = [*state.plays, *state.offences, *state.injuries, *state.context]
    wanted = [one for one in happenings if one.passage and (of_an_event(one) or one.comment_id in must_tell)]
    taken = Counter[str]()
    spare: list[Happening] = []  # for places still free
    listed = {then.id for first, then in pairwise(state.context) if continues_a_list(first, then)}
    for one in sorted(happenings, key=lambda one: (_is_unpromising(one), -weight(one, importance))):
        group = _group(one)
        untold = not isinstance(one, Context) and not may_be_told(one) or isinstance(one, Play) and is_tame(one)
        if not one.passage or one in wanted or untold or one.id in listed:
            continue
        worthy = tellable(one) if isinstance(one, Context) else weight(one, importance) >= 0.3
        if worthy and taken[group] < _PLACES[group]:
            taken[group] += 1
            wanted.append(one)
        elif isinstance(one, Play) or worthy and group in ("after", "now"):  # a report has no room for more of the rest
            spare.append(one)
    # From the second half on, so that none of them is left to do at the whistle.
    return wanted + spare[: max(0, _MOST - len(wanted))] * (state.phase not in _EARLY)


def _is_unpromising(happening: Happening) -> bool:
    """Said in play, of something other than who was on top."""
    if not isinstance(happening, Context) or happening.topic != "run_of_play" or happening.phase == "full_time":
        return False
    return not says_who_was_on_top(happening.sentence)


def _group(happening: Happening) -> str:
    half = "first_half" if happening.phase in _EARLY else "second_half"
    if not isinstance(happening, Context):
        return f"{half} action"
    if happening.topic == "next_fixture" and happening.when != "after":
        return "fixture"
    return f"{half} judgement" if happening.topic == "run_of_play" else happening.when
