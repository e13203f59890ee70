"""How the match stands or ended, and the doubts about that."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.match import Match, Score, Side
from core.tracking import ties
from core.tracking.doubt import reasons, risk, unease
from core.tracking.evidence import LIKELY, SURE
from core.tracking.happenings import Phase
from core.tracking.loose_ends import loose_ends
from core.tracking.scoring import Hypothesis, belief, states_the_score
from core.tracking.state import Kick
from core.tracking.timeline import UNSURE, Timeline
from core.tracking.weights import Signs


@dataclass(frozen=True)
class Result:
    phase: Phase
    shootout: Score | None
    aggregate: Score | None
    through: Side | None
    doubts: tuple[str, ...]
    kicks: tuple[Kick, ...]


def _written(score: Score) -> str:
    return "{}-{}".format(*score)


def settle(timeline: Timeline, match: Match, score: Score, scores: Sequence[Score]) -> Result:
    """`scores` has the score after each passage."""
    doubts = []
    leg, sure = (match.first_leg, 1.0) if match.first_leg else ties.first_leg(timeline, scores)
    aggregate = (score[0] + leg[0], score[1] + leg[1]) if leg else None
    if aggregate and sure < SURE:
        doubts.append(f"The commentary does not make the aggregate clear. It is taken to be {_written(aggregate)}.")
    kicks = ties.shootout(timeline, score)
    phase = timeline.course.final
    phase = match.called_off or ("full_time" if phase == "shootout" and kicks and kicks.decided else phase)
    if kicks and aggregate and ties.leader(aggregate) or kicks and not aggregate and ties.leader(score):
        doubts.append(f"There is a shoot-out, but the score is {_written(aggregate or score)}.")
    through = None
    # `1-0 on aggregate` is also said after a first leg.
    may_go_on = not match.first_leg and aggregate == score and not ties.is_settled(timeline)
    if phase == "full_time" and (kicks or aggregate and not may_go_on):
        said, counted = ties.said_to_be_through(timeline), ties.leader(kicks.tally if kicks else aggregate)
        certain = kicks.decided or kicks.stated if kicks else True
        through = (counted if certain else said) or said or counted
        if kicks and not certain:
            doubts.append(
                f"Not every kick of the shoot-out was found. Those that were make it {_written(kicks.tally)}."
            )
        elif kicks and kicks.guessed and not said:
            doubts.append(f"It is not clear who won the shoot-out. It is taken to be {_written(kicks.tally)}.")
        elif said and said != through:
            doubts.append(f"The commentary has {match.team(said)} going through, but the goals found do not.")
    if timeline.several_matches:
        doubts.append(
            f"This commentary covers other matches too. Only comments that name {match.home}, {match.away} "
            "or their players were used."
        )
    return Result(
        phase, kicks.tally if kicks else None, aggregate, through, tuple(doubts), kicks.kicks if kicks else ()
    )


def score_doubts(
    timeline: Timeline, hypotheses: list[Hypothesis], scores: Sequence[Score], unexplained: Sequence[str], edited: bool
) -> list[str]:
    """Once the editor has ruled on the goals, only a stated score can speak against them."""
    last = _last_stated(timeline)
    stated = timeline.evidence[last].score if last is not None else None
    fits = last is not None and stated is not None and bool({scores[last], scores[-1]} & set(stated.line.readings()))
    best, told = hypotheses[0], {index for goal in hypotheses[0].goals for index in goal.told_in}
    unchecked = range(last + 1 if last is not None and fits else 0, timeline.end_of_play)
    annotations = (timeline.evidence[n].annotation for n in unchecked if timeline.in_play(n) and not told & {n, n - 1})
    passed_over = max(
        (max(a.tracker.flags["goal"], a.reader.flags["goal"]) * (1 - a.reader.flags["elsewhere"]) for a in annotations),
        default=0.0,
    )
    signs = timeline.signs["score"] = Signs(
        unlikely=unease(belief(hypotheses, lambda hypothesis: hypothesis.score == best.score)),
        lone_witness=unease(1 - passed_over) * (passed_over > LIKELY),
        unexplained_scorer=bool(unexplained),
        contradicted=bool(stated) and not fits,
        confirmed=fits and scores[last or 0] == scores[-1],
    )
    if last is not None and stated and not fits:
        found = _written(scores[last])
        return [
            f"The commentary gives the score as {_written(stated.line.goals)}, "
            f"but the goals found by then make it {found}."
        ]
    if not edited and (certain := list(loose_ends(timeline, best, last))):
        return certain
    weights = timeline.weights
    if edited or risk(signs, weights.score_doubt) <= weights.levels.doubt:
        return []
    rival = next((hypothesis.score for hypothesis in hypotheses if hypothesis.score != best.score), None)
    sentences = {"lone_witness": "A comment may tell of a goal that is not counted."}
    if rival:
        sentences["unlikely"] = f"The score may be {_written(rival)}, and not {_written(best.score)}."
    if unexplained:
        sentences["unexplained_scorer"] = (
            f"A summary speaks of {unexplained[0]} as a scorer, but no such goal was found."
        )
    return reasons(signs, weights.score_doubt, sentences)


def is_stated(timeline: Timeline, score: Score) -> bool:
    """Whether it is the last score that the commentary gives."""
    last = _last_stated(timeline)
    stated = timeline.evidence[last].score if last is not None else None
    return stated is not None and score in stated.line.readings()


def _last_stated(timeline: Timeline) -> int | None:
    """Only the latest credible scoreline is checked: an earlier slip that later ones put right needs no attention."""
    for index in reversed(range(len(timeline.evidence))):
        stated = timeline.evidence[index].score
        if stated and stated.current > UNSURE and states_the_score(timeline, index):
            return index
    return None
