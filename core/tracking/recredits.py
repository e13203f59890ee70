"""Which goal a comment means when it gives one to another player."""

from collections.abc import Sequence
from typing import NamedTuple

from core.tracking.evidence import LIKELY, SURE, Named
from core.tracking.scoring import Goal, claims
from core.tracking.timeline import REVIEW_MINUTES, Timeline

_SOON_AFTER = 25  # passages
_FAINT = 0.2  # enough, where the first scorer is named and another is given a goal


class Recredit(NamedTuple):
    at: int  # the passage
    sure: bool  # both that it is one, and of this goal


def first_scorer(timeline: Timeline, goal: Goal) -> Named | None:
    return next(filter(None, (timeline.evidence[n].likeliest("scorer", "own_goal") for n in goal.told_in)), None)


def recredits(timeline: Timeline, goals: Sequence[Goal]) -> dict[Goal, Recredit]:
    """The last of each goal. It is of the goal whose scorer it also names, or else of that side's latest."""
    found, name_of = {}, lambda named: timeline.identities.person(named).name
    for index, passage in enumerate(timeline.evidence):
        heard = passage.flags["recredit"]
        if heard <= _FAINT or heard <= LIKELY < passage.flags["goal"]:
            continue
        earlier = [goal for goal in goals if goal.described and goal.told_in[0] < index]
        fitting = [g for g in earlier if any(max(claims(timeline, one, g.side)) > LIKELY for one in passage.people)]
        losers = {name_of(one) for one in passage.people if one.chance("scorer", "own_goal") <= LIKELY}
        named = [goal for goal in fitting if (first := first_scorer(timeline, goal)) and name_of(first) in losers]
        claimants = {name_of(one) for one in passage.people} - losers
        confirms = any((first := first_scorer(timeline, goal)) and name_of(first) in claimants for goal in fitting)
        confirms = confirms and not any(goal in found for goal in fitting)
        if confirms and (first := first_scorer(timeline, fitting[-1])) and name_of(first) not in claimants:
            # Just after a team-mate's goal, that is likelier to be meant than his own earlier one.
            doubtful = timeline.minutes_between(fitting[-1].told_in[0], index) <= REVIEW_MINUTES
            if doubtful and not named and heard > LIKELY:
                found[fitting[-1]] = Recredit(index, False)
        if named or fitting and not confirms and heard > LIKELY:
            goal = (named or fitting)[-1]
            just_scored = goal is earlier[-1] and index - goal.told_in[0] < _SOON_AFTER
            found[goal] = Recredit(index, heard > SURE and (just_scored or len(named) == 1))
    return found
