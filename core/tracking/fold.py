"""The fold: annotations and corrections in, state out. Replay, live and batch all come through here."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import NamedTuple

from core.clock import Minute
from core.match import Comment, Match, Score, Side
from core.names.linking import Linker
from core.reading.annotation import Annotation
from core.tracking import context, fixture
from core.tracking.corrections import Correction, apply_corrections, correct_plays, position
from core.tracking.goals import Goals, scorers_sides
from core.tracking.happenings import Phase
from core.tracking.incidents import incidents
from core.tracking.offences import injuries, offences
from core.tracking.overruled import context_as_corrected, plays_as_corrected
from core.tracking.personnel import personnel_of
from core.tracking.plays import Plays
from core.tracking.result import is_stated, score_doubts, settle
from core.tracking.rulings import rulings
from core.tracking.scoring import Goal, likeliest_hypotheses
from core.tracking.state import Event, State
from core.tracking.timeline import Timeline
from core.tracking.weights import Signs, Weights, weights_in_use

EVENT_TYPES = ("goal", "assist", "yellow_card", "red_card", "substitution")
ThirdWitness = Mapping[str, str]  # by the id of a goal or a dismissal, the player whom another model names
_NO_ANSWERS: ThirdWitness = MappingProxyType({})


class Folded(NamedTuple):
    state: State
    signs: Mapping[str, Signs]  # by event id, and `score`: what the doubts were weighed from


def fold(
    match: Match,
    annotations: Sequence[Annotation],
    linker: Linker,
    corrections: Sequence[Correction] = (),
    third_witness: ThirdWitness = _NO_ANSWERS,
) -> State:
    """`match` holds exactly the comments that were annotated."""
    return fold_with(weights_in_use(), match, annotations, linker, corrections, third_witness).state


def fold_with(
    weights: Weights,
    match: Match,
    annotations: Sequence[Annotation],
    linker: Linker,
    corrections: Sequence[Correction] = (),
    third_witness: ThirdWitness = _NO_ANSWERS,
) -> Folded:
    timeline = Timeline(annotations, linker, weights, third_witness)
    hypotheses = likeliest_hypotheses(timeline)
    timeline.identities.learn(scorers_sides(timeline, hypotheses))
    personnel = personnel_of(timeline, corrections)
    pitch, course = personnel.pitch, timeline.course
    scoring = Goals(timeline, hypotheses, pitch)
    tracked = [*scoring.events(), *incidents(timeline, hypotheses[0].goals, pitch), *personnel.events]
    phase_of = {one.comment.id: phase for one, phase in zip(annotations[::-1], course.phases[::-1], strict=True)}
    phases = tuple(phase_of[comment.id] for comment in match.comments)
    everything = _in_order(apply_corrections(tracked, corrections, match.comments), match, phases)
    goals = {event.id: event for event in everything if event.type == "goal"}
    assists = {event.goal_id: event for event in sorted(everything, key=lambda event: event.corrected)}
    everything = [e for e in everything if not e.goal_id or e is assists[e.goal_id] and _stands(e, goals)]
    events = [event for event in everything if event.type in EVENT_TYPES]

    number = {comment.id: n for n, comment in enumerate(match.comments)}
    scored = [(position(goal, match.comments), goal.scoring_side) for goal in goals.values()]
    scores = [_score([side for at, side in scored if at <= number[one.comment.id]]) for one in annotations]
    score = _score([side for _, side in scored])
    result = settle(timeline, match, score, _as_they_stood(scores, hypotheses[0].goals, everything))
    edited = (
        any(getattr(c.before or c.after, "type", None) == "goal" for c in corrections) or score != hypotheses[0].score
    )
    doubts = score_doubts(timeline, hypotheses, scores, [person.name for person in scoring.credits.unexplained], edited)
    dismissed = {event.player for event in events if event.type == "red_card"}
    doubts += [f"{name} may have been sent off." for name in personnel.possible_dismissals if name not in dismissed]
    plays = tuple(correct_plays(Plays(timeline, pitch).of(everything), corrections, everything, match.comments))
    causes = tuple(offences(timeline, pitch, everything))
    as_read = [*tracked, *(one.before for one in corrections if isinstance(one.before, Event))]
    new_score = score != hypotheses[0].score and not is_stated(timeline, score)
    tie_left_open = result.phase == "full_time" and not (result.aggregate or result.through)
    sources = [one.comment for one in annotations]
    billings = [one.literals.billing for one in annotations]
    decisions = [one.literals.decisions for one in annotations]
    state = State(
        home=match.home,
        away=match.away,
        score=score,
        events=tuple(events),
        incidents=tuple(event for event in everything if event.type not in EVENT_TYPES),
        shootout=result.shootout,
        kicks=result.kicks,
        aggregate=result.aggregate,
        through=result.through,
        phase=result.phase,
        extra_time=course.extra_time,
        clock=course.clock,
        on_pitch=(_on_pitch("home", events, linker), _on_pitch("away", events, linker)),
        doubts=(*doubts, *result.doubts),
        phases=phases,
        plays=tuple(plays_as_corrected(plays, tracked, everything)),
        offences=causes,
        injuries=tuple(injuries(timeline, pitch, everything)),
        context=tuple(context_as_corrected(context.context(timeline), as_read, everything, linker, new_score)),
        competition=match.competition or context.occasion(timeline, "competition"),
        venue=match.venue or context.occasion(timeline, "venue"),
        attendance=match.attendance or context.attendance(timeline),
        round=fixture.round_of(sources, billings, tie_left_open),
        managers=fixture.managers(billings),
        rulings=rulings(sources, decisions, everything, plays, causes),
    )
    return Folded(state, timeline.signs)


def _score(sides: Sequence[Side]) -> Score:
    return sides.count("home"), sides.count("away")


def _as_they_stood(scores: list[Score], goals: Sequence[Goal], events: Sequence[Event]) -> list[Score]:
    """A goal is in the aggregate that the commentator gives, until it is overturned."""
    stood = list(scores)
    for goal in goals if any(event.overturned for event in events) else ():
        for at in range(goal.told_in[0], goal.cancelled_at or 0):
            stood[at] = stood[at][0] + (goal.side == "home"), stood[at][1] + (goal.side == "away")
    return stood


def _phase_of(corrected: Event, comment: Comment, phase: Phase, extra_time: bool) -> Phase:
    """That of the comment at which it stands, unless the editor has given it another minute."""
    if not (minute := corrected.minute) or minute == comment.minute or phase == "shootout":
        return phase
    if phase == "half_time" and minute.base in (45, 46):
        return phase
    return "first_half" if minute.base <= 45 else "extra_time" if minute.base > 90 and extra_time else "second_half"


def _in_order(events: list[Event], match: Match, phases: tuple[Phase, ...]) -> list[Event]:
    """By comment, with an assist after its goal. A goal reported late goes back to its minute."""
    places = {event.id: position(event, match.comments) for event in events}
    extra_time = "extra_time" in phases
    events = [
        replace(e, phase=_phase_of(e, match.comments[places[e.id]], phases[places[e.id]], extra_time))
        if e.corrected and phases
        else e
        for e in events
    ]
    ordered = sorted(events, key=lambda e: (places.get(e.goal_id or "", places[e.id]), e.type == "assist"))
    clock, minutes = Minute(0), {}
    for event in ordered:
        clock = minutes[event.id] = event.minute or clock
    period = {"pre_match": 0, "first_half": 0, "half_time": 1, "second_half": 1}
    return sorted(ordered, key=lambda event: (period.get(event.phase, 1 + extra_time), minutes[event.id]))


def _stands(assist: Event, goals: dict[str, Event]) -> bool:
    """An assist needs a team-mate's goal. Only the editor assists a penalty."""
    goal = goals.get(assist.goal_id or "")
    if not goal or goal.scoring_side != assist.team or goal.player == assist.player:
        return False
    return assist.corrected or not (goal.own_goal or goal.penalty)


def _on_pitch(side: Side, events: list[Event], linker: Linker) -> tuple[str, ...]:
    playing = list(linker.sheets[side].starters)
    for event in (event for event in events if event.team == side):
        leaving = event.player if event.type == "red_card" else event.player_off
        playing = [name for name in playing if name != leaving]
        if event.type == "substitution" and event.player and event.player not in playing:
            playing.append(event.player)
    return tuple(playing)
