"""Which comments are goals, and whose: the likeliest story of the score, given every reading and stated scoreline.

A beam search over the match. Each step may take a comment as a new goal, as more about the last one, or as nothing;
may cancel the last goal; and may accept a stated score that no described goal explains.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from core.match import SIDES, Score, Side, opponent
from core.tracking.phases import IN_PLAY
from core.tracking.reading import Named, Reading
from core.tracking.sides import Identities
from core.tracking.state import Phase

BEAM = 24
CREDIBLE = 0.8
_POSSIBLE = 0.01
_TRUST = 0.99  # no reading is believed more than this
_UNDESCRIBED_GOAL = -3.4  # log odds; one credible scoreline outweighs it, a doubtful one does not
_FURTHER_UNDESCRIBED_GOAL = -0.2
_OUT_OF_PLAY = -4.0
# Times the odds. Training has more goals among its comments than a match has.
_NOBODY_SCORED, _UNSHOUTED, _SHOUTED = 0.2, 0.5, 30.0
_SHOUT = re.compile(r"G+O+A+L+!")  # training often withholds it, so the model trusts it too little
_REVIEW_COMMENTS, _REVIEW_MINUTES = 6, 8


@dataclass(frozen=True)
class Goal:
    side: Side  # the side it counts for
    told_in: tuple[int, ...]  # indexes of readings; for an undescribed goal, the one that states the score
    described: bool = True
    cancelled_at: int | None = None


@dataclass(frozen=True)
class Story:
    log_odds: float = 0.0
    goals: tuple[Goal, ...] = ()

    @property
    def score(self) -> Score:
        sides = [goal.side for goal in self.goals if goal.cancelled_at is None]
        return sides.count("home"), sides.count("away")

    def plus(self, log_odds: float, *goals: Goal) -> "Story":
        return Story(self.log_odds + log_odds, self.goals + goals)

    def with_last(self, log_odds: float, goal: Goal) -> "Story":
        return Story(self.log_odds + log_odds, (*self.goals[:-1], goal))


def _log(chance: float) -> float:
    return math.log(min(_TRUST, max(1e-4, chance)) if chance < 1 else _TRUST)


def _goal_chance(reading: Reading) -> float:
    """A goal is less likely if none of the players named reads as its scorer, or if they are changing places."""
    chance = reading.flags["goal"]
    scorer = max(reading.best("scorer", "own_goal"), *(sure for _, sure in reading.scorelines), not reading.people)
    odds = _SHOUTED if _SHOUT.match(reading.text) else _NOBODY_SCORED + (_UNSHOUTED - _NOBODY_SCORED) * scorer
    odds *= 1 - 0.9 * min(reading.best("on"), reading.best("off"))
    return chance * odds / (chance * odds + 1 - chance)


def claims(person: Named, side: Side, identities: Identities) -> tuple[float, float]:
    """How strongly the reading says that this person scored for `side`: at the right end, and as an own goal."""
    own_side = identities.side_of(person.mention)
    scorer, own_goal = person.roles["scorer"], person.roles["own_goal"]
    listed = 1.0 if person.mention.players or person.mention.side else 0.7
    if own_side is None:
        return 0.5 * listed * scorer, 0.5 * listed * own_goal
    # The score can show that a goal was an own goal, or was not, when the words left it open.
    slip = 0.02 if listed == 1 else 0.15
    if own_side == side:
        return listed * (scorer + 0.1 * own_goal), 0.0
    return (0.0, listed * (own_goal + slip * scorer)) if listed == 1 else (slip * scorer, listed * own_goal)


class _Search:
    def __init__(self, readings: Sequence[Reading], phases: Sequence[Phase], identities: Identities) -> None:
        self.readings, self.phases, self.identities = readings, phases, identities

    def near(self, earlier: int, later: int, comments: int, minutes: int) -> bool:
        first, second = self.readings[earlier].comment.minute, self.readings[later].comment.minute
        if first and second:
            return later - earlier <= 2 * comments and abs(second.elapsed - first.elapsed) <= minutes
        return later - earlier <= comments

    def scorer(self, index: int, *roles: str) -> object:
        best = max(self.readings[index].people, key=lambda p: max(p.roles[role] for role in roles), default=None)
        if best is None or max(best.roles[role] for role in roles) < 0.3:
            return None
        return self.identities.person(best.mention).name

    def side_chances(self, reading: Reading) -> dict[Side, float]:
        weight = {}
        for side in SIDES:
            people = sum(sum(claims(person, side, self.identities)) for person in reading.people)
            named = reading.teams.get(side, 1 - reading.teams.get(opponent(side), 0.5))
            weight[side] = (people + 0.02) * (0.15 + named)
        return {side: weight[side] / sum(weight.values()) for side in SIDES}

    def goal_steps(self, story: Story, index: int) -> Iterator[Story]:
        reading = self.readings[index]
        chance = _goal_chance(reading) * (1 - reading.flags["retake"] * 0.9)
        yield story.plus(_log(1 - min(chance, _TRUST)))
        last = story.goals[-1] if story.goals and story.goals[-1].cancelled_at is None else None
        out_of_play = 0.0 if self.phases[index] in IN_PLAY or reading.comment.minute else _OUT_OF_PLAY
        for side, share in self.side_chances(reading).items():
            repeat = 0.0
            if last and last.side == side and self.near(last.told_in[0], index, 2, 1):
                names = {self.scorer(n, "scorer", "own_goal") for n in (index, *last.told_in) if last.described}
                repeat = 0.95 if len(names - {None}) <= 1 else 0.4 if index - last.told_in[-1] == 1 else 0.1
                merged = Goal(side, (*last.told_in, index) if last.described else (index,))
                yield story.with_last(_log(chance * share * repeat) + (0 if last.described else 2.5), merged)
            yield story.plus(_log(chance * share * (1 - repeat)) + out_of_play, Goal(side, (index,)))

    def review_steps(self, story: Story, index: int) -> Iterator[Story]:
        reading, last = self.readings[index], story.goals[-1] if story.goals else None
        if not last or last.cancelled_at is not None or index in last.told_in:
            yield story
            return
        if not self.near(last.told_in[-1], index, _REVIEW_COMMENTS, _REVIEW_MINUTES):
            yield story
            return
        denied, scorer = self.scorer(index, "disallowed"), self.scorer(last.told_in[0], "scorer", "own_goal")
        at_once = self.near(last.told_in[-1], index, 3, 3)
        other_goal = any(self.readings[n].flags["no_goal"] > 0.5 for n in range(last.told_in[-1] + 1, index))
        chance = max(reading.flags["overturn"], reading.flags["no_goal"] * (0.8 if at_once else 0.2))
        if denied and scorer and denied != scorer or other_goal:
            chance *= 0.15
        if reading.flags["retake"] > 0.5 and self.readings[last.told_in[0]].flags["penalty"] > 0.3 and at_once:
            chance = reading.flags["retake"]
        yield story.plus(_log(1 - min(chance, _TRUST)))
        yield story.with_last(_log(chance), replace(last, cancelled_at=index))

    def scoreline_steps(self, story: Story, index: int) -> Iterator[Story]:
        """Only the comment's most credible scoreline counts, so that one slip is not counted twice."""
        line, chance = max(self.readings[index].scorelines, key=lambda pair: pair[1])
        score = story.score
        if score in line.readings():
            yield story
            return
        weight = 2 if self.readings[index].flags["full_time"] > 0.5 and line.oriented else 1
        yield story.plus(weight * _log(1 - _TRUST * chance))
        for stated in line.readings() if chance > CREDIBLE else ():
            missing = [side for n, side in enumerate(SIDES) for _ in range(stated[n] - score[n])]
            if stated[0] >= score[0] and stated[1] >= score[1]:
                cost = _UNDESCRIBED_GOAL + _FURTHER_UNDESCRIBED_GOAL * (len(missing) - 1) - 0.3 * (not line.oriented)
                yield story.plus(cost, *(Goal(side, (index,), described=False) for side in missing))


def likeliest_stories(readings: Sequence[Reading], phases: Sequence[Phase], identities: Identities) -> list[Story]:
    """The best first."""
    search, stories = _Search(readings, phases, identities), [Story()]
    after_shootout = False
    for index, reading in enumerate(readings):
        after_shootout |= phases[index] == "shootout"
        if phases[index] == "pre_match":
            continue
        steps = []
        if max(reading.flags["no_goal"], reading.flags["overturn"], reading.flags["retake"]) > 0.1:
            steps.append(search.review_steps)
        if reading.flags["goal"] > _POSSIBLE:
            steps.append(search.goal_steps)
        if after_shootout:  # kicks are not goals, and only a line that gives both tallies still states the score
            steps = []
        if reading.scorelines and (not after_shootout or all(line.shootout for line, _ in reading.scorelines)):
            steps.append(search.scoreline_steps)
        for step in steps:
            grown = sorted((new for story in stories for new in step(story, index)), key=lambda s: -s.log_odds)
            stories = [story for story in grown[:BEAM] if story.log_odds > grown[0].log_odds - 14]
    return stories


def support(goal: Goal, stories: list[Story]) -> float:
    """The share of belief, over all stories, in which this goal stands."""
    weights = [math.exp(story.log_odds - stories[0].log_odds) for story in stories]
    standing = (
        any(g.side == goal.side and g.cancelled_at is None and set(g.told_in) & set(goal.told_in) for g in story.goals)
        for story in stories
    )
    return sum(weight for weight, stands in zip(weights, standing, strict=True) if stands) / sum(weights)
