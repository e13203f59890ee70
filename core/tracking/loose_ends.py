"""What the commentary plainly says and the score has no place for. Each is a doubt on the match."""

from collections.abc import Iterator

from core.tracking.evidence import LIKELY, SURE
from core.tracking.scoring import Hypothesis
from core.tracking.timeline import REVIEW_MINUTES, SAME_INCIDENT, UNSURE, Timeline

_FIRST_MINUTES = 5
_ONE_VERDICT = 3  # minutes


def loose_ends(timeline: Timeline, best: Hypothesis, confirmed_at: int | None) -> Iterator[str]:
    """`confirmed_at` is the last passage that states a score, which fits. None if no score is stated."""
    if confirmed_at is not None and (scorer := _outvoted_scorer(timeline, best)):
        yield f"A comment tells of a goal by {scorer}, but the stated score leaves no room for it."
    unchecked = range(0 if confirmed_at is None else confirmed_at + 1, timeline.end_of_play)
    if any(_overturns_in_vain(timeline, best, index) for index in unchecked):
        yield "A comment rules out a goal that may still be counted."
    if confirmed_at is None and _missed_the_start(timeline):
        yield "The commentary seems to start during the match, so goals or dismissals may be missing."


def _outvoted_scorer(timeline: Timeline, best: Hypothesis) -> str | None:
    """Both readers saw him score, and only a scoreline, which may be the slip, says that he did not."""
    told = {index for goal in best.goals for index in goal.told_in}
    for index, passage in enumerate(timeline.evidence[: timeline.end_of_play]):
        seen = min(passage.annotation.tracker.flags["goal"], passage.annotation.reader.flags["goal"]) * passage.here
        if index in told or seen <= UNSURE or not timeline.in_play(index):
            continue
        following = timeline.evidence[index : index + SAME_INCIDENT + 1]
        undone = any(one.flags[flag] > LIKELY for one in following for flag in ("no_goal", "overturn", "retake"))
        recent = (n for n in told if n < index and timeline.minutes_between(n, index) <= REVIEW_MINUTES)
        scorer = timeline.actor(index, "scorer")
        retold = any(timeline.actor(n, "scorer") == scorer for n in recent)
        if scorer and not (undone or retold or passage.flags["upheld"] > LIKELY):
            return scorer
    return None


def _overturns_in_vain(timeline: Timeline, best: Hypothesis, index: int) -> bool:
    """The passage takes a goal back, too late or out of order for any to have been cancelled."""
    passage, before = timeline.evidence[index], timeline.evidence[max(0, index - SAME_INCIDENT) : index]
    if passage.flags["overturn"] <= SURE or any(one.flags["no_goal"] > LIKELY for one in before):
        return False
    if any(g.cancelled_at and timeline.minutes_between(g.cancelled_at, index) <= _ONE_VERDICT for g in best.goals):
        return False

    def may_be_meant(first: int) -> bool:
        scored, stamp = timeline.evidence[first].comment.minute, passage.comment.minute
        earlier = first < index or bool(scored and stamp and scored < stamp)
        his = timeline.actor(index, "disallowed") in (None, timeline.actor(first, "scorer", "own_goal"))
        return earlier and his and timeline.minutes_between(first, index) <= 2 * REVIEW_MINUTES

    return any(may_be_meant(goal.told_in[0]) for goal in best.standing)


def _missed_the_start(timeline: Timeline) -> bool:
    """No kick-off was heard, and a score, a goal or a dismissal was put down to the build-up."""
    start = timeline.phases.count("pre_match")
    if start == len(timeline.evidence):
        return False
    before, first = timeline.evidence[:start], timeline.evidence[start]
    if first.flags["kick_off"] > LIKELY or first.comment.minute and first.comment.minute.base <= _FIRST_MINUTES:
        return False
    scores = (one.score.current for one in before if one.score and any(one.score.line.goals))
    events = (max(one.flags["goal"], one.best("red", "second_yellow")) for one in before)
    return max((*scores, *events), default=0.0) > SURE
