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
from core.tracking.official import Comparison, compare
from core.tracking.state import Event, State

CUT_TOLERANCE = 2  # minutes
Row = dict[str, Any]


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
        return [event for event in self.record.reference.events or () if event.type in EVENT_TYPES]

    def comparison(self, within_minutes: int | None = None) -> Comparison:
        found = compare(self.state.events, self.gold, within_minutes)
        # Some sources give no label to a dismissal for a second booking.
        return replace(found, only_tracked=[event for event in found.only_tracked if not event.second_yellow])


def before_full_time(record: Record) -> int:
    """How many comments come before the line that gives the result, or failing that, before those with no minute."""
    comments = record.match.comments
    last_timed = max((n for n, comment in enumerate(comments) if comment.minute), default=len(comments) - 1)
    whistles = (n for n, comment in enumerate(comments) if re.match(r"full.time|match ends", comment.text, re.I))
    return next(whistles, last_timed + 1)


def _percent(part: float, whole: float) -> float | None:
    return round(part / whole, 4) if whole else None


def _scores(right: int, extra: int, missed: int) -> Row:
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


def team_row(runs: Sequence[Tracked]) -> Row:
    right = extra = missed = 0
    for run in runs:
        gold = _cells(run, run.gold)
        tracked = _cells(run, run.state.events) - (_cells(run, [e for e in run.state.events if e.second_yellow]) - gold)
        right, extra, missed = right + len(gold & tracked), extra + len(tracked - gold), missed + len(gold - tracked)
    return {"accuracy": _accuracy(runs, extra + missed), **_scores(right, extra, missed)}


def player_row(runs: Sequence[Tracked], within_minutes: int | None = None) -> Row:
    found = [run.comparison(within_minutes) for run in runs]
    right = [event for match in found for event, _ in match.agreed]
    extra = [event for match in found for event in match.only_tracked]
    missed = [event for match in found for event in match.only_official]
    counts = [Counter(event.type for event in group) for group in (right, extra, missed)]
    scored = [run for run in runs if run.record.reference.score]
    flags = sum(len(run.state.doubts) + sum(bool(event.doubts) for event in run.state.events) for run in runs)
    return {
        "accuracy": _accuracy(runs, len(extra) + len(missed)),
        **_scores(len(right), len(extra), len(missed)),
        **{f"f1_{kind}": _scores(*(count[kind] for count in counts))["f1"] for kind in EVENT_TYPES},
        "exact_scores": _percent(sum(run.state.score == run.record.reference.score for run in scored), len(scored)),
        "wrong_events": len(extra),
        "wrong_events_flagged": sum(bool(event.doubts) for event in extra),
        "missed_events": len(missed),
        "flags_per_match": round(flags / len(runs), 2),
        "calibration_error": _calibration_error([(e.confidence, e in right) for e in (*right, *extra)]),
    }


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
        if all(event.comment_id for event in run.gold)
        for count, score in enumerate(_gold_scores(run), 1)
    ]
    return _percent(sum(checks), len(checks))


def _gold_scores(run: Tracked) -> Iterator[Score]:
    score = [0, 0]
    for comment in run.record.match.comments:
        for goal in (event for event in run.gold if event.type == "goal" and event.comment_id == comment.id):
            score[SIDES.index(goal.team) ^ goal.own_goal] += 1
        yield score[0], score[1]


def baseline_rows(runs: Sequence[Tracked], levels: Sequence[str]) -> list[Row]:
    """Baselines give no confidence and flag nothing, so they have only the four common figures."""
    rows = {level: team_row(runs) if level == "team" else player_row(runs) for level in levels}
    figures = ("precision", "positive_recall", "f1")
    return [
        {"level": level, "accuracy": row["accuracy"], **{name: row[name] or 0.0 for name in figures}}
        for level, row in rows.items()
    ]
