"""The story of a match, worked out from its state: what each goal did, and what the result turned on."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from core.match import SIDES, Score, Side, opponent
from core.tracking.state import Event, State

Effect = Literal["opens", "levels", "retakes_lead", "turns_round", "doubles", "restores_cushion", "extends", "reduces"]
LATE = 85


@dataclass(frozen=True)
class ScoredGoal:
    event: Event
    ours: int  # the score after it, the scoring side first
    theirs: int
    effect: Effect
    tally: int  # the scorer's goals so far

    @property
    def side(self) -> Side:
        return self.event.scoring_side

    @property
    def score(self) -> Score:
        return (self.ours, self.theirs) if self.side == "home" else (self.theirs, self.ours)


class Story:
    def __init__(self, state: State) -> None:
        self.state = state
        home, away = state.score
        self.leader: Side | None = None if home == away else "home" if home > away else "away"
        self.margin = abs(home - away)

    @cached_property
    def goals(self) -> list[ScoredGoal]:
        goals: list[ScoredGoal] = []
        score, best_lead = Counter[Side](), Counter[Side]()
        tallies = Counter[str | None]()
        for event in self.state.goals:
            side = event.scoring_side
            score[side] += 1
            lead = score[side] - score[opponent(side)]
            effect: Effect = "extends"
            if lead <= 0:
                effect = "reduces" if lead else "levels"
            elif lead == 1:
                effect = "retakes_lead" if best_lead[side] else "turns_round" if goals else "opens"
            elif lead == 2:
                effect = "restores_cushion" if best_lead[side] >= 2 else "doubles"
            best_lead[side] = max(best_lead[side], lead)
            tallies[event.player] += not event.own_goal
            tally = tallies[event.player] if event.player and not event.own_goal else 0
            goals.append(ScoredGoal(event, score[side], score[opponent(side)], effect, tally))
        return goals

    @property
    def order_known(self) -> bool:
        """When a goal was never described, the order of the goals is a guess."""
        return all(goal.event.player or goal.event.minute for goal in self.goals)

    def worst_deficit(self, side: Side) -> int:
        if not self.order_known:
            return 0
        return max((goal.ours - goal.theirs for goal in self.goals if goal.side != side), default=0)

    @cached_property
    def decisive(self) -> ScoredGoal | None:
        """The goal that the losers never matched; in a draw, the last equaliser."""
        if self.leader is None:
            return self.goals[-1] if self.goals else None
        return next(goal for goal in self.goals if goal.side == self.leader and goal.ours == min(self.state.score) + 1)

    @property
    def decided_late(self) -> bool:
        minute = self.decisive.event.minute if self.decisive else None
        return bool(minute and minute.base >= LATE and self.margin <= 1 and not self.state.extra_time)

    def scorers(self, side: Side) -> Counter[str]:
        own = (goal.event for goal in self.goals if goal.side == side and not goal.event.own_goal)
        return Counter(event.player for event in own if event.player)

    def players_left(self, side: Side, after: Event | None = None) -> int:
        """A substitute who is sent off from the bench costs his side no player."""
        left = 11
        for event in self.state.events:
            left -= event.type == "red_card" and event.team == side and not event.off_pitch
            if event is after:
                break
        return left

    def played_with(self, side: Side) -> int:
        """How many a side had for long enough to matter: a dismissal in the last minutes does not count."""
        reds = [e for e in self.state.events if e.type == "red_card" and e.team == side and not e.off_pitch]
        last_minutes = LATE + 30 * self.state.extra_time
        return 11 - sum(not red.minute or red.minute.base < last_minutes for red in reds)

    def came_on(self, name: str) -> bool:
        return any(event.type == "substitution" and event.player == name for event in self.state.events)

    @property
    def half_time_score(self) -> Score:
        first = [goal.side for goal in self.goals if goal.event.phase in ("first_half", "half_time")]
        return first.count(SIDES[0]), first.count(SIDES[1])
