"""The story of a match, worked out from its state: what each goal did, and what the result turned on."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal

from core.match import SIDES, Score, Side, opponent
from core.report.plan.chronology import Chronology
from core.tracking.happenings import Play
from core.tracking.state import Event, Kick, State

Effect = Literal["opens", "levels", "retakes_lead", "turns_round", "doubles", "restores_cushion", "extends", "reduces"]
LATE = 84


@dataclass(frozen=True)
class ScoredGoal:
    event: Event
    score: Score  # after it
    effect: Effect
    tally: int  # the scorer's goals so far

    @property
    def side(self) -> Side:
        return self.event.scoring_side

    @property
    def scorer(self) -> str | None:
        return None if self.event.own_goal else self.event.player

    @property
    def count(self) -> int:
        """Its side's goals so far."""
        return self.score[SIDES.index(self.side)]


def lead_of(side: Side, score: Score) -> int:
    return (score[0] - score[1]) * (1 if side == "home" else -1)


def leader_of(score: Score) -> Side | None:
    return None if score[0] == score[1] else "home" if score[0] > score[1] else "away"


class Story:
    def __init__(self, state: State, chronology: Chronology) -> None:
        self.state, self.chronology = state, chronology
        self.leader = leader_of(state.score)
        self.margin = abs(lead_of("home", state.score))
        self.over = state.phase == "full_time"
        second_leg = state.aggregate if state.aggregate != state.score else None
        through = state.through or (leader_of(second_leg) if second_leg else None)
        self.through = through if self.over and (state.aggregate or state.shootout) else None

    @cached_property
    def goals(self) -> list[ScoredGoal]:
        goals: list[ScoredGoal] = []
        scored, best_lead, tallies = Counter[Side](), Counter[Side](), Counter[tuple[Side, str | None]]()
        for event in self.state.goals:
            side = event.scoring_side
            scored[side] += 1
            lead = scored[side] - scored[opponent(side)]
            effect: Effect = "extends"
            if lead <= 0:
                effect = "reduces" if lead else "levels"
            elif lead == 1:
                effect = "retakes_lead" if best_lead[side] else "turns_round" if goals else "opens"
            elif lead == 2:
                effect = "restores_cushion" if best_lead[side] >= 2 else "doubles"
            best_lead[side] = max(best_lead[side], lead)
            tallies[side, event.player] += bool(event.player and not event.own_goal)
            tally = 0 if event.own_goal else tallies[side, event.player]
            goals.append(ScoredGoal(event, (scored["home"], scored["away"]), effect, tally))
        return goals

    def goal(self, event: Event) -> ScoredGoal:
        return next(goal for goal in self.goals if goal.event.id == event.id)

    def goals_before(self, event: Event) -> list[ScoredGoal]:
        place = self.chronology.place
        return [goal for goal in self.goals if place(goal.event) < place(event)]

    @cached_property
    def order_known(self) -> bool:
        """It is a guess when a goal is known only from a later scoreline, or was added with no time."""
        told_by = Counter(goal.event.comment_id for goal in self.goals)
        undescribed = (goal.event for goal in self.goals if not goal.event.player)
        guessed = any(told_by[one.comment_id] > 1 or one.phase in ("half_time", "full_time") for one in undescribed)
        unplaced = len(self.goals) > 1 and any(not (g.event.minute or g.event.comment_id) for g in self.goals)
        return not (guessed or unplaced)

    def worst_deficit(self, side: Side) -> int:
        return max([0, *(-lead_of(side, goal.score) for goal in self.goals)]) if self.order_known else 0

    @cached_property
    def decisive(self) -> ScoredGoal | None:
        """The goal that the losers never matched; in a draw, the last equaliser."""
        if self.leader is None:
            return self.goals[-1] if self.goals else None
        needed = min(self.state.score) + 1
        return next((goal for goal in self.goals if goal.side == self.leader and goal.count == needed), None)

    @property
    def decided_late(self) -> bool:
        if not self.decisive or self.margin > 1 or self.state.extra_time or not self.order_known:
            return False
        played = self.chronology.played(self.decisive.event) or 0
        return self.decisive not in self.first_half and played >= (LATE - 45) / 45

    @cached_property
    def late_last_goal(self) -> Event | None:
        last = self.goals[-1].event if self.over and self.goals and self.order_known else None
        return last if last and self.chronology.stretch(last) == ("second_half", "late") else None

    def passage(self, play: Play) -> tuple[str, int]:
        """Attempts in one half with no goal or missed penalty between them have the same."""
        place, misses = self.chronology.place, (one for one in self.state.incidents if one.type == "missed_penalty")
        return self.chronology.period(play), sum(place(one) < place(play) for one in (*self.state.goals, *misses))

    def scorers(self, side: Side) -> Counter[str]:
        return Counter(goal.scorer for goal in self.goals if goal.side == side and goal.scorer)

    def dismissals(self, side: Side) -> list[Event]:
        """A red card on the bench, or once play is over, costs a side no player."""
        reds = (event for event in self.state.events if event.type == "red_card" and event.team == side)
        return [red for red in reds if not red.off_pitch and red.phase not in ("shootout", "full_time")]

    def played_with(self, side: Side) -> int:
        """How many a side had for long enough to matter: a dismissal in the last minutes does not count."""
        last_minutes, late = LATE + 30 * self.state.extra_time, (self.chronology.last_period, "late")
        reds = self.dismissals(side)
        if self.worst_deficit(side) and self.leader != opponent(side):  # ten men made the comeback only if they scored
            last = max(self.chronology.place(goal.event) for goal in self.goals if goal.side == side)
            reds = [red for red in reds if self.chronology.place(red) < last]
        return 11 - sum(r.minute.base < last_minutes if r.minute else self.chronology.stretch(r) != late for r in reds)

    def outnumbered(self, side: Side) -> bool:
        """By a number that holds for all that a lead may tell: its last goal, or the match as it now stands."""
        place, left = self.chronology.place, self.played_with(side)
        goals = [place(goal.event) for goal in self.goals if goal.side == side]
        reds = self.dismissals(side)
        fewer_by_then = any(not self.over or goals and place(red) < max(goals) for red in reds[11 - left :])
        theirs = [red for red in self.dismissals(opponent(side)) if reds and place(red) < place(reds[-1])]
        return left < min(self.played_with(opponent(side)), 11 - len(theirs)) and not (left < 11 and fewer_by_then)

    def entrance(self, event: Event) -> Event | None:
        """The substitution that surely brought on an event's player."""
        place = self.chronology.place
        changes = (other for other in self.state.events if other.type == "substitution" and other.team == event.team)
        sure = (change for change in changes if not change.doubts and place(change) <= place(event))
        return next((change for change in sure if event.player and change.player == event.player), None)

    @cached_property
    def keepers(self) -> set[str]:
        """A reader may take a block for a save, so one save does not make a goalkeeper."""
        stops = Counter(p.stopper for p in self.state.plays if p.stopper and p.outcome in ("saved", "goal"))
        return {name for name, count in stops.items() if count > 1}

    def provider(self, goal: Event) -> Event | None:
        return next((event for event in self.state.events if event.goal_id == goal.id), None)

    @property
    def first_half(self) -> list[ScoredGoal]:
        return [goal for goal in self.goals if goal.event.phase in ("pre_match", "first_half", "half_time")]

    @cached_property
    def kicks(self) -> tuple[Kick, ...]:
        """The shoot-out's, if they alternate and add up to its result, and so none was lost or misread."""
        kicks = self.state.kicks
        tally = tuple(sum(kick.scored for kick in kicks if kick.team == side) for side in SIDES)
        in_turn = all(one.team != other.team for one, other in pairwise(kicks))
        settled = bool(kicks) and kicks[-1].scored == (kicks[-1].team == self.through)
        return kicks if tally == self.state.shootout and in_turn and settled else ()

    def on_aggregate(self, score: Score) -> Score | None:
        """The tie's score when the match's is `score`."""
        if not (total := self.state.aggregate):
            return None
        return total[0] - self.state.score[0] + score[0], total[1] - self.state.score[1] + score[1]
