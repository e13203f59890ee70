"""Shoot-outs and aggregates: results that are kept apart from tonight's score."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from core.match import SIDES, Score, Side, opponent
from core.tracking.evidence import LIKELY, SURE, Evidence, Stated
from core.tracking.phases import is_kick
from core.tracking.scoring import orientations
from core.tracking.state import Kick
from core.tracking.timeline import UNSURE, Timeline

_KICKS = 5
_TEAM_SIZE = 11
_AS_LIKELY = 0.2  # the odds of a scoreline's other reading


@dataclass(frozen=True)
class Shootout:
    tally: Score
    decided: bool  # by the kicks, or by the words
    stated: bool  # the tally is the commentary's own, and not only counted
    guessed: bool  # which way round it goes: `We win 4-3`
    kicks: tuple[Kick, ...]


def leader(score: Score | None) -> Side | None:
    return None if not score or score[0] == score[1] else SIDES[score[0] < score[1]]


def _meanings(timeline: Timeline, passage: Evidence, stated: Stated) -> dict[Score, float]:
    """With their chances. The words may say who is ahead: `Aldwick lead 3-2 on aggregate`."""
    others = (one.line for one in passage.scorelines if one is not stated and one.line.oriented)
    tonight = {leader(line.goals) for line in others}  # the reader's `ahead` may be of that score
    goals, ahead = stated.line.goals, stated.leader or next(iter({passage.team("ahead")} - tonight), None)
    if ahead and not stated.line.framed and leader(goals):
        return {goals if leader(goals) == ahead else goals[::-1]: 1.0}
    return {score: math.exp(odds) for score, odds in orientations(stated.line, timeline.costs).items()}


def first_leg(timeline: Timeline, scores: Sequence[Score]) -> tuple[Score | None, float]:
    """The first leg that best explains every aggregate stated in the commentary, and how sure it is."""
    votes: dict[Score, float] = defaultdict(float)
    statements: list[tuple[float, Collection[Score]]] = []
    for index, (passage, phase) in enumerate(zip(timeline.evidence, timeline.phases, strict=True)):
        home, away = scores[index]
        for stated in passage.scorelines:
            # From a shoot-out on, the figures are its own, unless they are the level aggregate that led to it.
            kicking = phase == "shootout" and (index > timeline.end_of_play or is_kick(passage))
            if kicking or index >= timeline.end_of_play and leader(stated.line.goals):
                continue
            if stated.aggregate > max(LIKELY if phase != "pre_match" else SURE, stated.tally):
                meant = _meanings(timeline, passage, stated)
                legs = {(h - home, a - away): chance for (h, a), chance in meant.items() if h >= home and a >= away}
                for leg, chance in legs.items():
                    votes[leg] += stated.aggregate * chance / sum(legs.values())
                statements.append((stated.aggregate, legs))
    backing = {
        leg: vote * math.prod(1 - SURE * chance for chance, fitting in statements if leg not in fitting)
        for leg, vote in votes.items()
    }
    best = max(backing, key=backing.__getitem__, default=None)
    if best is None or votes[best] < UNSURE * LIKELY:
        return None, 0.0
    return best, backing[best] ** 2 / sum(one**2 for one in backing.values())


def said_to_be_through(timeline: Timeline) -> Side | None:
    """By the final whistle's comment and those after it."""
    last_played = max((n for n, phase in enumerate(timeline.phases) if phase != "full_time"), default=0)
    said = [
        team.mention.side
        for passage in timeline.evidence[last_played:]
        for team in passage.teams
        if team.roles["ahead"] > SURE
    ]
    return said[0] if len(set(said)) == 1 else None


def is_settled(timeline: Timeline) -> bool:
    """Whether an aggregate is given as the result of the tie."""
    last_played = max((n for n, phase in enumerate(timeline.phases) if phase != "full_time"), default=0)
    if any(passage.annotation.literals.speaks_of_going_through for passage in timeline.evidence[last_played:]):
        return True
    return any(one.final and one.aggregate > LIKELY for passage in timeline.evidence for one in passage.scorelines)


def shootout(timeline: Timeline, score: Score) -> Shootout | None:
    """A stated tally if there is one, and otherwise the kicks counted."""
    if timeline.end_of_play == len(timeline.evidence):
        return None
    tally: Score = (0, 0)
    kicks: list[Kick] = []
    stated = won = retaking = guessed = midway = False
    for passage, phase in list(zip(timeline.evidence, timeline.phases, strict=True))[timeline.end_of_play :]:
        said = _stated_tallies(timeline, passage, score)
        grew = any(sum(s) == sum(tally) + 1 and s[0] >= tally[0] and s[1] >= tally[1] for s in said)
        retaking = retaking or passage.flags["retake"] > LIKELY
        if phase == "shootout" and (is_kick(passage) or grew):
            scored = grew or passage.flags["goal"] > passage.best("missed_penalty")
            side, name = _taker(timeline, passage, kicks, tally, said if scored else {})
            if retaking and name and kicks and kicks[-1].taker == name:
                void = kicks.pop()
                tally = _plus(tally, void.team, -void.scored)
            taken = name and name in [kick.taker for kick in kicks[-2 * _TEAM_SIZE + 3 :]]
            if not (taken or _decided(tally, kicks)):
                kicks.append(Kick(side, name, scored, passage.comment.id))
                tally, stated, retaking = _plus(tally, side, scored), False, passage.flags["retake"] > LIKELY
        if said:
            over = phase == "full_time" or passage.flags["full_time"] > LIKELY
            midway = not (over or is_kick(passage) or any(s.line.shootout or s.final for s in passage.scorelines))
            guessed = tally not in said and len(said) > 1 and min(said.values()) > _AS_LIKELY
            distance = {s: abs(s[0] - tally[0]) + abs(s[1] - tally[1]) - chance for s, chance in said.items()}
            tally, stated = min(distance, key=distance.__getitem__), True
            won = bool(leader(tally)) and passage.team("ahead") == leader(tally) and not is_kick(passage)
            won = won and passage is timeline.evidence[-1] and _could_be_final(tally)
            won = won or any(s.final and s.tally > LIKELY and s.leader == leader(tally) for s in passage.scorelines)
    stated = stated and bool(leader(tally)) and not midway
    return Shootout(tally, won or _decided(tally, kicks), stated, guessed, tuple(kicks))


def _plus(tally: Score, side: Side, goals: int) -> Score:
    return max(0, tally[0] + goals * (side == "home")), max(0, tally[1] + goals * (side == "away"))


def _stated_tallies(timeline: Timeline, passage: Evidence, score: Score) -> dict[Score, float]:
    for stated in passage.scorelines:
        if stated.line.shootout:
            return {stated.line.shootout: 1.0}
    if not passage.scorelines:
        return {}
    stated = max(passage.scorelines, key=lambda stated: stated.tally)
    kicking = is_kick(passage) or passage.flags["shootout"] > LIKELY and bool(passage.people)
    running = kicking and score not in stated.line.readings() and stated.aggregate < LIKELY
    return _meanings(timeline, passage, stated) if stated.tally > LIKELY or running else {}


def _taker(
    timeline: Timeline, passage: Evidence, kicks: list[Kick], tally: Score, said: dict[Score, float]
) -> tuple[Side, str | None]:
    """His side is on the team sheet, or shown by the tally, or else the one whose turn it is."""
    named = passage.likeliest("scorer", "missed_penalty")
    grown = zip(SIDES, ((tally[0] + 1, tally[1]), (tally[0], tally[1] + 1)), strict=True)
    shown = [side for side, after in grown if after in said]
    clues = (
        timeline.identities.side_of(named, SURE),
        shown[0] if len(shown) == 1 else None,
        opponent(kicks[-1].team) if kicks else None,
        timeline.identities.side_of(named),
        passage.team("acts"),
    )
    return next(filter(None, clues), "home"), timeline.identities.person(named).name if named else None


def _decided(tally: Score, kicks: Sequence[Kick]) -> bool:
    home, away = (max(goals, sum(k.team == side for k in kicks)) for side, goals in zip(SIDES, tally, strict=True))
    rounds = max(_KICKS, home, away)
    return tally[0] > tally[1] + rounds - away or tally[1] > tally[0] + rounds - home


def _could_be_final(tally: Score) -> bool:
    return max(tally) >= _KICKS - 2 and abs(tally[0] - tally[1]) > 1
