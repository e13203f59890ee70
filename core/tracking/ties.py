"""Shoot-outs and aggregates: results that are kept apart from tonight's score."""

import re
from collections import Counter
from collections.abc import Callable

from core.match import SIDES, Score, Side, opponent
from core.names.scorelines import Scoreline
from core.tracking.reading import Reading
from core.tracking.timeline import Timeline

_ON_AGGREGATE = re.compile(r"[^.\d]{0,28}?\b(?:agg|overall)", re.I)
_AGGREGATE_FIRST = re.compile(r"\bagg(?:regate|\.)?(?: score)?(?: is)?[\s:(]*$", re.I)
_ON_PENALTIES = re.compile(r"[^.\d]{0,20}?\b(?:on|in the) (?:pen|shoot|spot)", re.I)
_AHEAD = re.compile(r"\b(?:win|won|lead|through|advanc|progress|ahead|up\b|beat|qualif|triumph)", re.I)
_BEHIND = re.compile(r"\b(?:los[et]|trail|behind|down\b|out\b|beaten)", re.I)


def _possible(line: Scoreline, reading: Reading, timeline: Timeline) -> tuple[Score, ...]:
    """Both ways round, unless the clause says who is ahead: `Aldwick lead 3-2 on aggregate`."""
    clause = max(reading.text.rfind(mark, 0, line.start) for mark in ".!(")
    teams = [m for m in timeline.linker.mentions(reading.text) if not m.is_person and clause < m.start < line.start]
    if line.oriented or not teams:
        return line.readings()
    between = reading.text[teams[0].end : line.start + 14]
    if bool(_AHEAD.search(between)) == bool(_BEHIND.search(between)):
        return line.readings()
    best_first = (max(line.goals), min(line.goals))
    return (best_first if (teams[0].side == "home") == bool(_AHEAD.search(between)) else best_first[::-1],)


def first_leg(timeline: Timeline, score_at: Callable[[int], Score]) -> Score | None:
    """The first leg that best explains every aggregate stated in the commentary."""
    votes: Counter[Score] = Counter()
    for index, reading in enumerate(timeline.readings):
        lines = [line for line, _ in reading.scorelines]
        for line in lines if timeline.phases[index] != "pre_match" else ():
            if _ON_AGGREGATE.match(reading.text, line.end) or _AGGREGATE_FIRST.search(reading.text[: line.start]):
                home, away = score_at(index)
                legs = {(h - home, a - away) for h, a in _possible(line, reading, timeline) if h >= home and a >= away}
                votes.update(dict.fromkeys(legs, 2 // max(1, len(legs))))
    ranked = [*votes.most_common(2), (None, 0), (None, 0)]
    return ranked[0][0] if ranked[0][1] >= 2 and ranked[0][1] > ranked[1][1] else None


def shootout(timeline: Timeline) -> Score | None:
    """A stated tally if there is one, and otherwise the kicks counted."""
    if "shootout" not in timeline.phases:
        return None
    tally = dict.fromkeys(SIDES, 0)
    last: Side | None = None
    takers: set[str] = set()
    for index in range(timeline.phases.index("shootout"), len(timeline.readings)):
        reading = timeline.readings[index]
        taker = max(reading.people, key=lambda p: p.roles["scorer"] + p.roles["missed_penalty"], default=None)
        scored = reading.flags["goal"] > 0.5
        if timeline.phases[index] == "shootout" and (scored or reading.best("missed_penalty") > 0.5):
            person = timeline.identities.person(taker.mention) if taker else None
            side = person and person.side or last and opponent(last)
            if side and not (person and person.name in takers and len(takers) < 20):
                tally[side] += scored
                takers |= {person.name} if person else set()
                last = side
        for line, _ in reading.scorelines:
            stated: tuple[Score, ...] = (line.shootout,) if line.shootout else ()
            if not stated and _ON_PENALTIES.match(reading.text, line.end):
                stated = _possible(line, reading, timeline)
            if stated:
                nearest = min(stated, key=lambda s: abs(s[0] - tally["home"]) + abs(s[1] - tally["away"]))
                tally = dict(zip(SIDES, nearest, strict=True))
    return tally["home"], tally["away"]
