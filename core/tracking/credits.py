"""Who scored each goal, by what the comments say of it then and later."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.match import opponent
from core.tracking.evidence import LIKELY, SURE, Named
from core.tracking.identities import Person
from core.tracking.recredits import first_scorer, recredits
from core.tracking.roster import Pitch
from core.tracking.scoring import Goal, Hypothesis, claims, unnamed_weight
from core.tracking.state import OtherReading
from core.tracking.timeline import Timeline

_NETTED = 0.4


class Credit(NamedTuple):
    person: Person
    own_goal: bool

    @property
    def candidate(self) -> OtherReading:
        return OtherReading(self.person.name, self.person.side or "home", self.own_goal)

    @property
    def as_read(self) -> str:
        return self.person.name + " (own goal)" * self.own_goal


class Credits:
    def __init__(self, timeline: Timeline, hypotheses: list[Hypothesis], pitch: Pitch) -> None:
        self._timeline, self._pitch = timeline, pitch
        self._evidence, self._identities, self._costs = timeline.evidence, timeline.identities, timeline.costs
        goals = hypotheses[0].goals
        starts = [goal.told_in[0] for goal in goals if goal.described]
        # Where the next goal is told.
        self.ends = {g: min((n for n in starts if n > g.told_in[0]), default=len(self._evidence)) for g in goals}
        self._recredits = recredits(timeline, goals)
        self._recollections = [
            (index, named)
            for index, passage in enumerate(self._evidence)
            for named in passage.people
            if named.roles["has_scored"] > LIKELY > passage.flags["goal"] and timeline.phases[index] != "pre_match"
        ]
        told = [(goal, self.weights(goal)) for goal in goals if goal.described]
        self._credited = {max(credits, key=credits.__getitem__).person.name for _, credits in told if credits}
        # Those whom a summary at a break calls scorers, though no goal is theirs.
        self.unexplained = {
            person: index
            for index, named in self._recollections
            if named.roles["has_scored"] * self._identities.plays(named) > SURE and not timeline.in_play(index)
            if (person := self._identities.person(named)).name not in self._credited
        }

    def credit(self, named: Named, goal: Goal, own_goal: bool = False) -> Credit:
        side = opponent(goal.side) if own_goal else goal.side
        return Credit(self._identities.person(named, side, self._pitch[goal.told_in[0]]), own_goal)

    def telling(self, goal: Goal) -> Sequence[int]:
        """The passages that say who scored: the last to give the goal to another player, or else the goal's own."""
        return [self._recredits[goal].at] if goal in self._recredits else goal.told_in

    def displaced(self, goal: Goal) -> Credit | None:
        """Its first scorer, if it is not sure that the goal was taken from him."""
        unsure = goal in self._recredits and not self._recredits[goal].sure
        named = first_scorer(self._timeline, goal) if unsure else None
        return self.credit(named, goal, named.roles["own_goal"] > named.roles["scorer"]) if named else None

    def named_instead(self, goal: Goal, credit: Credit) -> Credit | None:
        """A team-mate with no goal, whom a later comment surely calls a scorer while it names this one as none."""
        for index, named in self._recollections:
            if not goal.told_in[-1] < index < self.ends[goal]:
                continue
            people, other = self._evidence[index].people, self.credit(named, goal)
            sure = named.roles["has_scored"] * self._identities.side_chance(named, goal.side) > SURE
            denied = (self.credit(one, goal) for one in people if one.roles["has_scored"] < LIKELY)
            if sure and other.person.name not in self._credited and credit in denied:
                return other
        return None

    def weights(self, goal: Goal) -> dict[Credit, float]:
        first, telling = goal.told_in[0], self.telling(goal)
        weights: dict[Credit, float] = defaultdict(float)
        also = ("disallowed",) if goal.upheld_at or goal.cancelled_at else ()
        for named in (named for index in telling for named in self._evidence[index].people):
            for own_goal, weight in zip((False, True), claims(self._timeline, named, goal.side, *also), strict=True):
                if weight:
                    weights[self.credit(named, goal, own_goal)] += weight
        mates = [n for i in telling for n in self._evidence[i].people if self._identities.side_of(n, SURE) == goal.side]
        if len({self.credit(named, goal) for named in mates}) == 1:
            alone = (
                self._identities.plays(mates[0]) * (1 - mates[0].roles["assist"]) * max(0.0, 1 - sum(weights.values()))
            )
            weights[self.credit(mates[0], goal)] += alone * math.exp(self._costs.present)
        elif not mates and (only := self._only_player(telling)):
            may_be_ours = self._identities.side_of(only) != opponent(goal.side)
            unnamed = max(0.0, 1 - sum(weights.values()))
            weights[self.credit(only, goal)] += may_be_ours * unnamed * math.exp(self._costs.present)
        if telling[0] > goal.told_in[-1]:
            return weights
        # What comes next often names the scorer of a goal that was told without him, and the maker who did not score.
        unnamed = max(0.0, 1 - sum(weights.values()))
        for index in {goal.told_in[-1] + 1, goal.upheld_at or goal.told_in[-1] + 1}:
            for named in self._evidence[index].people if index < self.ends[goal] else ():
                if self._evidence[index].flags["full_time"] > LIKELY and unnamed < SURE:
                    break  # the whistle's comment recalls any scorer, and not the last above all
                if self._evidence[index].flags["no_goal"] > LIKELY and not (goal.upheld_at or goal.cancelled_at):
                    break  # it tells of another ball in the net
                credit, ours = self.credit(named, goal), self._identities.side_chance(named, goal.side)
                if ours and credit.person.side == goal.side:
                    weights[credit] += unnamed * LIKELY * ours * named.chance("has_scored", "scorer") ** 2
                    weights[credit] *= 1 - SURE * named.roles["assist"]
        for credit, chance in self._shooters(goal):
            weights[credit] += unnamed * LIKELY * chance * (unnamed > LIKELY)
        for credit in weights:
            absent = credit.person.listed and credit.person.name not in self._pitch[first]
            odds = self._costs.recalled * self.recalled(credit, goal) + self._costs.off_pitch * absent
            weights[credit] *= math.exp(odds)
        return weights

    def _only_player(self, telling: Sequence[int]) -> Named | None:
        """The one player named, if either witness thinks that he has scored."""
        found = [(self._evidence[n].annotation, named) for n in telling for named in self._evidence[n].people]
        found = [(read, named) for read, named in found if self._identities.plays(named) > LIKELY]
        if len(found) != 1:
            return None
        [(read, named)] = found
        believed = max(witness.roles[named.slot]["has_scored"] for witness in (read.tracker, read.reader))
        return named if believed > LIKELY else None

    def namesake_instead(self, goal: Goal, credit: Credit) -> Credit | None:
        """An own goal is rare, so it is never taken for granted if the scoring side has a player of the same name."""
        people = (named for index in self.telling(goal) for named in self._evidence[index].people)
        shared = (named for named in people if named.mention.players and not named.mention.side)
        his = next((named for named in shared if credit.own_goal and self.credit(named, goal, True) == credit), None)
        return self.credit(his, goal) if his else None

    def _shooters(self, goal: Goal) -> Iterator[tuple[Credit, float]]:
        """Those whose attempt went in, by the reader's account of this goal or of its retelling."""
        for index in (n for n in (*goal.told_in, goal.told_in[-1] + 1) if n < self.ends[goal]):
            passage = self._evidence[index]
            for attempt in passage.annotation.attempts:
                if (named := passage.named(attempt.shooter)) and named.mention.side:
                    own_goal = named.mention.side != goal.side
                    netted = attempt.outcomes.get("goal", 0.0) + attempt.outcomes.get("own_goal", 0.0) * own_goal
                    netted *= 1.0 if index in goal.told_in else attempt.again
                    yield from [(self.credit(named, goal, own_goal), netted)] if netted > _NETTED else []

    def recalled(self, credit: Credit, goal: Goal) -> float:
        """How surely the next comment, or a summary at a break, speaks of him as a scorer."""
        last = goal.told_in[-1]
        return max(
            (
                named.roles["has_scored"]
                for index, named in self._recollections
                if index == last + 1 or index > last and not self._timeline.in_play(index)
                if self.credit(named, goal, credit.own_goal) == credit
            ),
            default=0.0,
        )

    def ranked(self, weights: dict[Credit, float]) -> list[tuple[Credit | None, float]]:
        """Each one's share, the likeliest first. None is somebody whom the comments do not name."""
        everyone: dict[Credit | None, float] = dict(weights.items())
        everyone[None] = unnamed_weight(sum(weights.values()), self._costs)
        total = sum(everyone.values())
        return sorted(((credit, weight / total) for credit, weight in everyone.items()), key=lambda pair: -pair[1])
