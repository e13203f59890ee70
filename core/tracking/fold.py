"""The fold: readings and corrections in, state out. Replay, live and batch all come through here."""

from collections.abc import Sequence
from dataclasses import replace

from core.clock import Minute
from core.match import SIDES, Match, Score, Side
from core.names.linking import Linker
from core.tracking import ties
from core.tracking.corrections import Correction, apply_corrections, position
from core.tracking.goals import goal_events
from core.tracking.personnel import Personnel
from core.tracking.reading import Reading
from core.tracking.scoring import CREDIBLE, likeliest_stories
from core.tracking.state import Event, Phase, State
from core.tracking.timeline import Timeline

EVENT_TYPES = ("goal", "assist", "yellow_card", "red_card", "substitution")


def fold(match: Match, readings: Sequence[Reading], linker: Linker, corrections: Sequence[Correction] = ()) -> State:
    """`match` holds exactly the comments that were read."""
    timeline = Timeline(readings, linker)
    personnel = Personnel(timeline)
    stories = likeliest_stories(readings, timeline.phases, timeline.identities)
    tracked = [*goal_events(timeline, stories, personnel.pitch), *personnel.events]
    course = timeline.course
    phase_of = {reading.comment.id: phase for reading, phase in zip(readings[::-1], course.phases[::-1], strict=True)}
    phases = tuple(phase_of[comment.id] for comment in match.comments)
    everything = _in_order(apply_corrections(tracked, corrections, match.comments), match, phases)
    goals = {event.id: event for event in everything if event.type == "goal"}
    events = [event for event in everything if event.type in EVENT_TYPES and _stands(event, goals)]

    comment_number = {comment.id: number for number, comment in enumerate(match.comments)}
    scored = [(position(goal, match.comments), goal.scoring_side) for goal in goals.values()]

    def score_at(index: int) -> Score:
        sides = [side for place, side in scored if place <= comment_number[readings[index].comment.id]]
        return sides.count("home"), sides.count("away")

    score = (sum(side == "home" for _, side in scored), sum(side == "away" for _, side in scored))
    first_leg = match.first_leg or ties.first_leg(timeline, score_at)
    aggregate = (score[0] + first_leg[0], score[1] + first_leg[1]) if first_leg else None
    shootout = ties.shootout(timeline)
    phase = match.called_off or course.final
    return State(
        home=match.home,
        away=match.away,
        score=score,
        events=tuple(events),
        incidents=tuple(event for event in everything if event.type not in EVENT_TYPES),
        shootout=shootout,
        aggregate=aggregate,
        through=_leader(shootout or aggregate) if phase == "full_time" else None,
        phase=phase,
        extra_time=course.extra_time,
        clock=course.clock,
        on_pitch=(_on_pitch("home", events, linker), _on_pitch("away", events, linker)),
        doubts=tuple(_score_doubts(timeline, [score_at(n) for n in range(len(readings))])),
        phases=phases,
    )


def _in_order(events: list[Event], match: Match, phases: tuple[Phase, ...]) -> list[Event]:
    """By comment, with an assist after its goal. A goal reported late goes back to its minute."""
    places = {event.id: position(event, match.comments) for event in events}
    events = [replace(e, phase=phases[places[e.id]]) if e.corrected and phases else e for e in events]
    ordered = sorted(events, key=lambda e: (places.get(e.goal_id or "", places[e.id]), e.type == "assist"))
    clock, minutes = Minute(0), {}
    for event in ordered:
        clock = minutes[event.id] = event.minute or clock
    return sorted(ordered, key=lambda event: (event.phase not in ("pre_match", "first_half"), minutes[event.id]))


def _stands(event: Event, goals: dict[str, Event]) -> bool:
    """An assist goes when its goal does, or becomes the provider's own, a penalty or an own goal."""
    if event.goal_id is None or event.corrected:
        return True
    goal = goals.get(event.goal_id)
    return bool(
        goal and goal.team == event.team and goal.player != event.player and not goal.own_goal and not goal.penalty
    )


def _leader(score: Score | None) -> Side | None:
    return None if not score or score[0] == score[1] else SIDES[score[0] < score[1]]


def _on_pitch(side: Side, events: list[Event], linker: Linker) -> tuple[str, ...]:
    playing = list(linker.sheets[side].starters)
    for event in (event for event in events if event.team == side):
        leaving = event.player if event.type == "red_card" else event.player_off
        playing = [name for name in playing if name != leaving]
        if event.type == "substitution" and event.player and event.player not in playing:
            playing.append(event.player)
    return tuple(playing)


def _score_doubts(timeline: Timeline, scores: list[Score]) -> list[str]:
    """Only the latest credible scoreline is checked: an earlier slip that later ones put right needs no attention."""
    end = timeline.phases.index("shootout") if "shootout" in timeline.phases else len(scores)
    for index in reversed(range(end)):
        line, chance = max(timeline.readings[index].scorelines, key=lambda pair: pair[1], default=(None, 0.0))
        if line and chance > CREDIBLE and timeline.phases[index] != "pre_match":
            if scores[index] in line.readings() or scores[-1] in line.readings():
                return []
            stated, tracked = ("{}-{}".format(*score) for score in (line.goals, scores[index]))
            return [f"The commentary gives the score as {stated}, but the goals found by then make it {tracked}."]
    return []
