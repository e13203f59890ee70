"""Which comments are goals, and whose: the likeliest course of the score, given all the evidence.

A beam search over the match. Each step may take a comment as a new goal, as more about the last one, or as nothing;
may cancel or uphold the last goal; and may accept a stated score that no described goal explains.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from core.match import SIDES, Score, Side, opponent
from core.names.scorelines import Scoreline
from core.tracking.evidence import LIKELY, SURE, Named
from core.tracking.phases import is_kick
from core.tracking.timeline import REVIEW_MINUTES, Timeline
from core.tracking.weights import Costs, logit, sigmoid

_BEAM, _HOPELESS = 32, 14.0
_POSSIBLE = 0.01
_TRUST = 0.995  # no reading is believed more than this
_RECALLED = 0.65  # that a goal which is upheld long after its scorer's last is that one
_INFERRED = 0.02
_RETELLING_MINUTES = 3
_MOST_UNDESCRIBED = 8
_VERDICT_PASSAGES, _VERDICT_MINUTES, _MAY_BE_IN = 3, 5, 0.3


@dataclass(frozen=True)
class Goal:
    side: Side  # the side it counts for
    told_in: tuple[int, ...]  # indexes of passages; for an undescribed goal, the one that states the score
    described: bool = True
    cancelled_at: int | None = None
    upheld_at: int | None = None


@dataclass(frozen=True)
class Hypothesis:
    log_odds: float = 0.0
    goals: tuple[Goal, ...] = ()

    @property
    def standing(self) -> list[Goal]:
        return [goal for goal in self.goals if goal.cancelled_at is None]

    @property
    def score(self) -> Score:
        sides = [goal.side for goal in self.standing]
        return sides.count("home"), sides.count("away")

    def plus(self, log_odds: float, *goals: Goal) -> "Hypothesis":
        return Hypothesis(self.log_odds + log_odds, self.goals + goals)

    def with_last(self, log_odds: float, goal: Goal) -> "Hypothesis":
        return Hypothesis(self.log_odds + log_odds, (*self.goals[:-1], goal))


def _log(chance: float) -> float:
    return math.log(min(_TRUST, max(1e-5, chance)))


def _log_not(chance: float) -> float:
    return _log(1 - min(chance, _TRUST))


def orientations(line: Scoreline, costs: Costs) -> dict[Score, float]:
    """What a scoreline may mean, home side first, with its log odds. A bare one may put the leader first."""
    turned = costs.leader_first if line.goals[0] > line.goals[1] else costs.away_first
    return {**({} if line.oriented else {line.goals[::-1]: turned}), line.goals: 0.0}


def claims(timeline: Timeline, named: Named, side: Side, *also: str) -> tuple[float, float]:
    """How strongly a passage says that this person scored for `side`: at the right end, and as an own goal."""
    ours, playing = timeline.identities.side_chance(named, side), timeline.identities.plays(named)
    scorer, own_goal, slip = named.chance("scorer", *also), named.roles["own_goal"], math.exp(timeline.costs.wrong_end)
    if not named.mention.side:  # a side that was only inferred is likelier to be wrong than the words are
        ours = min(1 - _INFERRED, max(_INFERRED, ours))
        return playing * ours * scorer, playing * (1 - ours) * own_goal
    return playing * ours * (scorer + slip * own_goal), playing * (1 - ours) * (own_goal + slip * scorer)


def unnamed_weight(named: float, costs: Costs) -> float:
    """That the scorer is somebody whom the comments do not name, beside what those named weigh together."""
    return math.exp(costs.nobody) * max(_POSSIBLE, 1 - named)


class _Search:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline, self.evidence, self.costs = timeline, timeline.evidence, timeline.costs
        self.actor, self.side_odds = cache(timeline.actor), cache(self._side_odds)

    def _side_odds(self, index: int, *also: str) -> float:
        """That a goal here is the home side's."""
        passage = self.evidence[index]
        home, away = (sum(sum(claims(self.timeline, p, side, *also)) for p in passage.people) for side in SIDES)
        unnamed = unnamed_weight(home + away, self.costs) / 2
        acting = [logit(team.roles["acts"]) * (1 if team.mention.side == "home" else -1) for team in passage.teams]
        # The teams named beside a scorer have already been heard, when his side was found.
        teams = self.costs.acting_side * sum(acting) / max(1, len(acting)) * (1 - LIKELY * passage.best("scorer"))
        return math.log((home + unnamed) / (away + unnamed)) + teams

    def shares(self, hypothesis: Hypothesis, index: int, *also: str) -> Iterator[tuple[Side, float]]:
        """Somebody whose side is not known scores all his goals for the same one."""
        odds, named = self.side_odds(index, *also), self.evidence[index].likeliest("scorer")
        if named and not named.mention.side and not named.mention.players:
            his = (
                g
                for g in hypothesis.goals
                if g.described and self.actor(g.told_in[0], "scorer") == self.actor(index, "scorer")
            )
            if earlier := next(his, None):
                odds += self.costs.stated_side * (1 if earlier.side == "home" else -1)
        yield from zip(SIDES, (sigmoid(odds), sigmoid(-odds)), strict=True)

    def retold(self, last: Goal, index: int) -> float:
        """The chance that a comment which reads as a goal tells this one again."""
        costs, here, before = self.costs, self.evidence[index].annotation, self.evidence[last.told_in[-1]].annotation
        minutes = self.timeline.minutes_between(last.told_in[0], index)
        if not self.names_a_scorer(index) and not here.literals.notation.announces_goal:
            minutes *= _RETELLING_MINUTES / REVIEW_MINUTES  # it may be the verdict on that goal
        if minutes > _RETELLING_MINUTES:
            return 0.0
        odds = costs.retold + costs.retold_per_minute * minutes
        odds += costs.retold_per_comment * (index - last.told_in[-1] - 1)
        names = {self.actor(n, "scorer", "own_goal") for n in (index, *last.told_in)} - {None}
        odds += costs.retold_other_scorer * (len(names) > 1)
        both_announce = here.literals.notation.announces_goal and before.literals.notation.announces_goal
        titled = here.literals.title != before.literals.title
        if both_announce:
            titled = len(names) < 2 and self.only_announces(index) != self.only_announces(last.told_in[-1])
        whistled = any(p.flags["half_time"] > SURE for p in self.evidence[last.told_in[-1] + 1 : index])
        stamp = here.comment.minute  # some feeds stamp the interval 46
        if whistled and self.timeline.phases[index] == "second_half" and not (stamp and stamp.base <= 46):
            return 0.0
        if here.comment is before.comment or titled:
            odds += costs.retold_title
        elif both_announce:
            odds += costs.retold_announced
        elif here.previous:
            goals = [a for a in here.attempts if a.outcome.value in ("goal", "own_goal") and a.chance > LIKELY]
            odds += costs.retold_again * max((max(-4.0, logit(attempt.again)) for attempt in goals), default=0.0)
        return sigmoid(odds)

    def names_a_scorer(self, index: int) -> bool:
        return self.evidence[index].best("scorer", "own_goal") > _MAY_BE_IN

    def only_announces(self, index: int) -> bool:
        literals = self.evidence[index].annotation.literals
        return literals.title and ("goal" in literals.notation.flags or not self.names_a_scorer(index))

    def awaiting_verdict(self, hypothesis: Hypothesis, index: int) -> int | None:
        """A goal with no scorer may be the verdict on a ball that a reader has just seen in the net."""
        if self.names_a_scorer(index):
            return None
        settled = max((goal.cancelled_at or goal.told_in[-1] for goal in hypothesis.goals), default=-1)
        for earlier in range(index - 1, max(settled, index - _VERDICT_PASSAGES - 1), -1):
            passage = self.evidence[earlier]
            witnesses = (passage.annotation.tracker, passage.annotation.reader)
            netted = max(witness.flags[flag] for witness in witnesses for flag in ("goal", "no_goal")) * passage.here
            near = self.timeline.in_play(earlier) and self.timeline.minutes_between(earlier, index) <= _VERDICT_MINUTES
            if near and passage.people and netted > _MAY_BE_IN:
                return earlier
        return None

    def retake_is_due(self, index: int) -> bool:
        """One has just been ordered, so a goal here is that kick, and not another to be taken again."""
        if any(map(is_kick, self.evidence[index + 1 : index + _VERDICT_PASSAGES])):
            return False
        for passage in self.evidence[max(0, index - _VERDICT_PASSAGES) : index][::-1]:
            if passage.flags["retake"] > LIKELY or passage.flags["goal"] > LIKELY:
                return passage.flags["retake"] > LIKELY
        return False

    def upholds_an_earlier(self, hypothesis: Hypothesis, index: int) -> float:
        """The chance that a goal which is said here to stand is one that has been counted, and not a new one."""
        if not self.names_a_scorer(index):
            return bool(hypothesis.goals)
        if last := self.under_review(hypothesis, index):
            return dict(self.shares(hypothesis, index))[last.side]
        scorers = (self.actor(goal.told_in[0], "scorer") for goal in hypothesis.standing)
        return _RECALLED * (self.actor(index, "scorer") in scorers)

    def goal_steps(self, hypothesis: Hypothesis, index: int) -> Iterator[Hypothesis]:
        flags = self.evidence[index].flags
        chance = flags["goal"] * (1 - flags["retake"] * (not self.retake_is_due(index)))
        chance *= 1 - flags["upheld"] * self.upholds_an_earlier(hypothesis, index)
        yield hypothesis.plus(_log_not(chance))
        last = hypothesis.goals[-1] if hypothesis.goals and hypothesis.goals[-1].cancelled_at is None else None
        live = self.timeline.in_play(index) or self.evidence[index].comment.minute
        if (netted := self.awaiting_verdict(hypothesis, index)) is not None:
            for side, share in self.shares(hypothesis, netted, "disallowed"):
                yield hypothesis.plus(_log(chance * share * SURE), Goal(side, (netted, index), upheld_at=index))
            chance *= 1 - SURE
        for side, share in self.shares(hypothesis, index):
            repeat = 0.0
            if last and last.side == side and last.described:
                if repeat := self.retold(last, index):
                    yield hypothesis.with_last(
                        _log(chance * share * repeat), replace(last, told_in=(*last.told_in, index))
                    )
            elif last and last.side == side and self.timeline.minutes_between(last.told_in[0], index) <= 1:
                repeat = sigmoid(self.costs.retold)  # the score ran ahead of the words
                yield hypothesis.with_last(
                    _log(chance * share * repeat) - self.costs.undescribed - 1, Goal(side, (index,))
                )
            cost = _log(chance * share * (1 - repeat)) + (0.0 if live else self.costs.out_of_play)
            yield hypothesis.plus(cost, Goal(side, (index,)))

    def under_review(self, hypothesis: Hypothesis, index: int) -> Goal | None:
        last = hypothesis.goals[-1] if hypothesis.goals else None
        recent = last and last.told_in[-1] < index and index - last.told_in[-1] <= 2 * REVIEW_MINUTES
        return (
            last
            if last and recent and self.timeline.minutes_between(last.told_in[-1], index) <= REVIEW_MINUTES
            else None
        )

    def came_of_a_penalty(self, goal: Goal) -> bool:
        """It was the kick, or its rebound."""
        first, last = goal.told_in[0], goal.told_in[-1]
        just_before = (n for n in range(max(0, first - 1), last + 1) if self.timeline.minutes_between(n, last) <= 1)
        saved = any(self.evidence[n].best("missed_penalty") > LIKELY for n in just_before)
        return saved or any(self.evidence[n].flags["penalty"] > LIKELY for n in goal.told_in)

    def cancelling_steps(self, hypothesis: Hypothesis, index: int) -> Iterator[Hypothesis]:
        flags, last, costs = self.evidence[index].flags, self.under_review(hypothesis, index), self.costs
        if not last or last.cancelled_at is not None:
            yield hypothesis
            return
        told = last.told_in[-1]
        denied, scorer = self.actor(index, "disallowed"), self.actor(last.told_in[0], "scorer", "own_goal")
        another = bool(denied and scorer and denied != scorer)
        another |= any(passage.flags["no_goal"] > LIKELY for passage in self.evidence[told + 1 : index])
        missers = {self.actor(n, "missed_penalty") for n in range(told + 1, index + 1)} - {None, scorer}
        odds = costs.ruled_out + costs.ruled_out_per_minute * self.timeline.minutes_between(told, index)
        chance = max(
            flags["overturn"] * (sigmoid(costs.ruled_out + costs.ruled_out_other_player) if another else 1.0),
            flags["no_goal"] * sigmoid(odds + costs.ruled_out_other_player * another),
            flags["retake"] * (self.came_of_a_penalty(last) and not missers),
        ) * (1 - flags["upheld"])
        yield hypothesis.plus(_log_not(chance))
        yield hypothesis.with_last(_log(chance), replace(last, cancelled_at=index))

    def upholding_steps(self, hypothesis: Hypothesis, index: int) -> Iterator[Hypothesis]:
        """A review confirms the last goal, or one that was told as doubtful or ruled out."""
        chance, last = self.evidence[index].flags["upheld"], self.under_review(hypothesis, index)
        yield hypothesis.plus(_log_not(chance))
        recent = range(max(0, index - REVIEW_MINUTES), index)
        netted = [n for n in recent if self.evidence[n].flags["no_goal"] > LIKELY]
        if last:  # it is the one upheld, unless the other side have had the ball in the net since
            since = (n for n in netted if n > (last.cancelled_at or last.told_in[-1]))
            netted = [n for n in since if dict(self.shares(hypothesis, n, "disallowed"))[opponent(last.side)] > SURE]
            if not netted:
                yield hypothesis.with_last(_log(chance), replace(last, cancelled_at=None, upheld_at=index))
        if netted and self.timeline.minutes_between(netted[-1], index) <= REVIEW_MINUTES:
            for side, share in self.shares(hypothesis, netted[-1], "disallowed"):
                yield hypothesis.plus(_log(chance * share), Goal(side, (netted[-1],), upheld_at=index))

    def scoreline_steps(self, hypothesis: Hypothesis, index: int) -> Iterator[Hypothesis]:
        stated, score, costs = self.evidence[index].score, hypothesis.score, self.costs
        assert stated
        meanings = orientations(stated.line, costs)
        slip = 1 - stated.current * (1 - math.exp(costs.wrong_scoreline))
        if score in meanings:
            yield hypothesis.plus(math.log(max(slip, math.exp(meanings[score]))))
            return
        result = self.evidence[index].flags["full_time"] > LIKELY and len(meanings) == 1
        yield hypothesis.plus(math.log(slip) * (2 if result else 1))
        last = self.under_review(hypothesis, index)
        for meant, odds in meanings.items() if stated.current > LIKELY else ():
            missing = [side for n, side in enumerate(SIDES) for _ in range(meant[n] - score[n])]
            if meant[0] >= score[0] and meant[1] >= score[1] and len(missing) <= _MOST_UNDESCRIBED:
                cost = odds + costs.undescribed + costs.further_undescribed * (len(missing) - 1)
                yield hypothesis.plus(cost, *(Goal(side, (index,), described=False) for side in missing))
            elif last and last.described and last.cancelled_at is None:
                cancelled = hypothesis.with_last(odds + 2 * costs.undescribed, replace(last, cancelled_at=index))
                yield from [cancelled] if cancelled.score == meant else []

    def steps(self, index: int) -> Iterator[Callable[[Hypothesis, int], Iterator[Hypothesis]]]:
        passage = self.evidence[index]
        flags, stated = passage.flags, passage.score
        playing = index < self.timeline.end_of_play
        if playing and max(flags["no_goal"], flags["overturn"], flags["retake"]) > _POSSIBLE:
            yield self.cancelling_steps
        if playing and flags["upheld"] > _POSSIBLE:
            yield self.upholding_steps
        if playing and flags["goal"] > _POSSIBLE:
            yield self.goal_steps
        if stated and stated.current > _POSSIBLE and states_the_score(self.timeline, index):
            yield self.scoreline_steps


def states_the_score(timeline: Timeline, index: int) -> bool:
    """Once a shoot-out has begun, a scoreline may be its tally, unless it is given apart from the tally."""
    passage = timeline.evidence[index]
    if not passage.score or timeline.phases[index] == "pre_match" or index > timeline.result_given:
        return False
    if passage.score.line.goals == (0, 0) and passage.flags["goal"] > SURE and passage.flags["no_goal"] < LIKELY:
        return False  # a slip: no goal leaves it 0-0
    tallied = any(other.tally > LIKELY for other in passage.scorelines if other is not passage.score)
    announced = (
        index == timeline.end_of_play and not max(passage.flags["goal"], passage.best("missed_penalty")) > LIKELY
    )
    return index < timeline.end_of_play or announced or tallied or bool(passage.score.line.shootout)


def likeliest_hypotheses(timeline: Timeline) -> list[Hypothesis]:
    """The best first."""
    search, hypotheses = _Search(timeline), [Hypothesis()]
    for index, phase in enumerate(timeline.phases):
        for step in search.steps(index) if phase != "pre_match" else ():
            grown = sorted(
                (new for hypothesis in hypotheses for new in step(hypothesis, index)), key=lambda s: -s.log_odds
            )
            hypotheses = [
                hypothesis for hypothesis in grown[:_BEAM] if hypothesis.log_odds > grown[0].log_odds - _HOPELESS
            ]
    return hypotheses


def belief(hypotheses: list[Hypothesis], holds: Callable[[Hypothesis], bool]) -> float:
    """The share of belief, over all hypotheses, in which something holds."""
    weights = [math.exp(hypothesis.log_odds - hypotheses[0].log_odds) for hypothesis in hypotheses]
    return sum(weight for weight, hypothesis in zip(weights, hypotheses, strict=True) if holds(hypothesis)) / sum(
        weights
    )


def support(goal: Goal, hypotheses: list[Hypothesis], turned: bool = False) -> float:
    """That this goal stands, as one of its own; or, if `turned`, that it does for the other side."""
    side, first = opponent(goal.side) if turned else goal.side, goal.told_in[0]
    earlier = {
        n for other in hypotheses[0].goals if other.described and other.told_in[0] < first for n in other.told_in
    }

    def same(other: Goal) -> bool:
        return other.side == side and bool(set(other.told_in) & set(goal.told_in)) and other.told_in[0] not in earlier

    return belief(hypotheses, lambda hypothesis: any(map(same, hypothesis.standing)))
