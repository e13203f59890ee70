"""Figures for the tracker."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from core.desk import Desk
from core.match import SIDES, Score
from core.reference import GoldEvent, Record
from core.tracking.fold import EVENT_TYPES
from core.tracking.official import Comparison
from core.tracking.state import Event, State
from ml.labels.marking import has_blank_names, mark_events, mark_plays, score_is_right, uncounted, untold
from ml.labels.plays import is_labelled, labelled_sources
from ml.research.evaluation.tallies import Tally

CUT_TOLERANCE = 2  # minutes
Figures = dict[str, Any]


@dataclass(frozen=True)
class Tracked:
    record: Record
    desk: Desk | State  # a baseline has no desk, only its final state
    upto: int | None = None

    @property
    def state(self) -> State:
        return self.desk if isinstance(self.desk, State) else self.desk.state(self.upto)

    @property
    def gold(self) -> list[GoldEvent]:
        events, left_out = self.record.reference.events or (), untold(self.record)
        return [event for event in events if event.type in EVENT_TYPES and event not in left_out]

    def comparison(self, within_minutes: int | None = None) -> Comparison:
        return mark_events(self.record, self.state, within_minutes)


def before_full_time(record: Record) -> int:
    """How many comments come before the line that gives the result, or failing that, before those with no minute."""
    comments = record.match.comments
    last_timed = max((n for n, comment in enumerate(comments) if comment.minute), default=len(comments) - 1)
    whistles = (n for n, comment in enumerate(comments) if re.match(r"full.time|match ends", comment.text, re.I))
    return next(whistles, last_timed + 1)


def _percent(part: float, whole: float) -> float | None:
    return round(part / whole, 4) if whole else None


def _share(verdicts: Sequence[bool]) -> float | None:
    return _percent(sum(verdicts), len(verdicts))


def _scores(right: int, extra: int, missed: int) -> Figures:
    return {
        "precision": _percent(right, right + extra),
        "positive_recall": _percent(right, right + missed),
        "f1": _percent(2 * right, 2 * right + extra + missed),
    }


def _cells(run: Tracked, events: Iterable[Event | GoldEvent]) -> set[tuple[object, ...]]:
    """SOCCER's unit: an event type for a side at a comment. Gold that gives only a minute is placed by the minute."""
    by_comment = all(event.comment_id for event in run.gold)
    return {(e.comment_id if by_comment else e.minute, e.type, e.team) for e in events}


def _accuracy(runs: Sequence[Tracked], wrong: int) -> float | None:
    cells = sum(len(run.state.phases) for run in runs) * len(EVENT_TYPES) * len(SIDES)
    return _percent(cells - wrong, cells)


def _team_counts(run: Tracked) -> tuple[int, int, int]:
    """Right, extra and missed."""
    gold = _cells(run, run.gold)
    excused = _cells(run, uncounted(run.state, run.record)) - gold
    tracked = _cells(run, run.state.events) - excused
    return len(gold & tracked), len(tracked - gold), len(gold - tracked)


def team_row(runs: Sequence[Tracked]) -> Figures:
    right, extra, missed = map(sum, zip(*map(_team_counts, runs), strict=True))
    return {"accuracy": _accuracy(runs, extra + missed), **_scores(right, extra, missed)}


def event_tally(run: Tracked, level: str, within_minutes: int | None = None) -> Tally:
    """One match's share of the figures that get an interval."""
    tally: Tally = {}
    if level == "team":
        right, extra, missed = _team_counts(run)
    else:
        found, exact = run.comparison(within_minutes), score_is_right(run.record, run.state)
        right, extra, missed = len(found.agreed), len(found.only_tracked), len(found.only_official)
        tally["exact_scores"] = bool(exact), exact is not None
    scores = {"precision": (right, right + extra), "positive_recall": (right, right + missed)}
    return {**scores, "f1": (2 * right, 2 * right + extra + missed), **tally}


def player_row(runs: Sequence[Tracked], within_minutes: int | None = None) -> Figures:
    found = [run.comparison(within_minutes) for run in runs]
    right = [event for match in found for event, _ in match.agreed]
    extra = [event for match in found for event in match.only_tracked]
    missed = [event for match in found for event in match.only_official]
    counts = [Counter(event.type for event in group) for group in (right, extra, missed)]
    scores = [(run.state, exact) for run in runs if (exact := score_is_right(run.record, run.state)) is not None]
    flags = sum(len(run.state.doubts) + sum(bool(event.doubts) for event in run.state.events) for run in runs)
    return {
        "accuracy": _accuracy(runs, len(extra) + len(missed)),
        **_scores(len(right), len(extra), len(missed)),
        **{f"f1_{kind}": _scores(*(count[kind] for count in counts))["f1"] for kind in EVENT_TYPES},
        "exact_scores": _share([right for _, right in scores]),
        **_named_apart(runs, found),
        "gold_events_untold": sum(len(untold(run.record)) for run in runs) or None,
        **_doubts(
            right, extra, [state for state, right in scores if not right], [state for state, right in scores if right]
        ),
        "wrong_events": len(extra),
        "wrong_events_flagged": sum(bool(event.doubts) for event in extra),
        "missed_events": len(missed),
        "flags_per_match": round(flags / len(runs), 2),
        "calibration_error": _calibration_error([(e.confidence, e in right) for e in (*right, *extra)]),
    }


def _named_apart(runs: Sequence[Tracked], found: Sequence[Comparison]) -> Figures:
    """A blank gold name matches anyone, and often marks an event that the commentary does not tell."""

    def f1(blank: bool) -> Any:
        kept = [one for run, one in zip(runs, found, strict=True) if has_blank_names(run.record) == blank]
        return _scores(
            *(sum(len(getattr(one, part)) for one in kept) for part in ("agreed", "only_tracked", "only_official"))
        )["f1"]

    blanks = sum(has_blank_names(run.record) for run in runs)
    return {"f1_named_gold": f1(False), "f1_blank_gold": f1(True), "matches_with_blank_gold": blanks or None}


def _doubts(right: list[Event], wrong: list[Event], wrong_scores: list[State], right_scores: list[State]) -> Figures:
    """A score carries a doubt if the match does, or a goal that it counts."""

    def doubted(state: State) -> bool:
        return bool(state.doubts) or any(goal.doubts for goal in state.goals)

    flagged = {
        "wrong_goals": [bool(event.doubts) for event in wrong if event.type == "goal"],
        "wrong_dismissals": [bool(event.doubts) for event in wrong if event.type == "red_card"],
        "wrong_scores": [doubted(state) for state in wrong_scores],
    }
    return {
        **{
            key: value
            for name, flags in flagged.items()
            for key, value in ((name, len(flags)), (f"{name}_flagged", sum(flags)))
        },
        "wrong_share_flagged": _share([flag for flags in flagged.values() for flag in flags]),
        "right_goal_share_flagged": _share([bool(event.doubts) for event in right if event.type == "goal"]),
        "right_score_share_flagged": _share([doubted(state) for state in right_scores]),
    }


def plays_row(runs: Sequence[Tracked]) -> Figures | None:
    """Against the model-labelled plays, in the comments that have labels. None if there are none."""
    found = [
        mark_plays(source, run.record, run.state)
        for run in runs
        for source in labelled_sources()
        if is_labelled(source, run.record)
    ]
    plays, big = [play for marked, _ in found for play in marked], [one for _, big in found for one in big]
    row = {
        "outcome_precision": _share([play.outcome for play in plays]),
        "shooter_precision": _share([play.shooter for play in plays if play.shooter is not None]),
        "detail_precision": _share([right for play in plays for right in play.details]),
        "big_play_recall": _share(big),
        "plays": len(plays),
        "big_plays": len(big),
    }
    return row if found else None


def _calibration_error(guesses: list[tuple[float, bool]]) -> float | None:
    """The mean gap between confidence and being right, over ten bins."""
    gaps: Counter[int] = Counter()
    for confidence, right in guesses:
        gaps[min(9, int(confidence * 10))] += confidence - right  # type: ignore[assignment]
    return _percent(sum(map(abs, gaps.values())), len(guesses))


def live_score_share(runs: Sequence[Tracked]) -> float | None:
    """The share of comments after which the score is right, when nothing later has been seen."""
    checks = [
        replace(run, upto=count).state.score == score
        for run in runs
        if all(event.comment_id for event in run.gold) and score_is_right(run.record, run.state) is not None
        for count, score in enumerate(_gold_scores(run), 1)
    ]
    return _percent(sum(checks), len(checks))


def _gold_scores(run: Tracked) -> Iterator[Score]:
    score = [0, 0]
    for comment in run.record.match.comments:
        for goal in (event for event in run.gold if event.type == "goal" and event.comment_id == comment.id):
            score[SIDES.index(goal.team) ^ goal.own_goal] += 1
        yield score[0], score[1]


def baseline_rows(runs: Sequence[Tracked], levels: Sequence[str]) -> list[Figures]:
    """Baselines give no confidence and flag nothing, so they have only the four common figures."""
    rows = {level: team_row(runs) if level == "team" else player_row(runs) for level in levels}
    figures = ("precision", "positive_recall", "f1")
    return [
        {"level": level, "accuracy": row["accuracy"], **{name: row[name] or 0.0 for name in figures}}
        for level, row in rows.items()
    ]
