"""Goals that were ruled out at once, and missed penalties."""

from collections.abc import Callable, Iterator, Sequence

from core.tracking.evidence import LIKELY, Evidence
from core.tracking.roster import Pitch
from core.tracking.scoring import Goal
from core.tracking.state import Event, IncidentType
from core.tracking.timeline import SAME_INCIDENT, Timeline
from core.tracking.weights import shifted


def incidents(timeline: Timeline, goals: Sequence[Goal], pitch: Pitch) -> Iterator[Event]:
    evidence = timeline.evidence
    reviewed = {
        index
        for goal in goals
        if (verdict := goal.cancelled_at or goal.upheld_at)
        for index in range(goal.told_in[0], verdict + 2)
    }
    scored = {index: goal for goal in goals if goal.cancelled_at is None and goal.described for index in goal.told_in}

    def ruled_out(index: int) -> float:
        return evidence[index].flags["no_goal"] * (index not in reviewed)

    def missed(index: int) -> float:
        chance = evidence[index].best("missed_penalty")
        if not chance or (awarded := timeline.penalty_awarded(index)) < LIKELY and _in_open_play(evidence[index]):
            return 0.0
        return shifted(chance, timeline.costs.awarded * (awarded - LIKELY))

    for group in _runs(timeline, ruled_out):
        if event := _incident(timeline, "disallowed_goal", "disallowed", group, ruled_out, pitch):
            after = (n for n in range(group[0], group[-1] + SAME_INCIDENT + 1) if n in scored)
            after = (n for n in after if timeline.one_incident(group[-1], n))
            scorers = ((scored[n].side, evidence[n].likeliest("scorer")) for n in after)
            names = [named and timeline.identities.person(named).name for side, named in scorers if side == event.team]
            if not any(name is None or event.player in (name, None) for name in names):  # and then given
                yield event
    for group in _runs(timeline, missed):
        near = [n for n in range(group[0], len(evidence)) if timeline.one_incident(group[-1], n)]
        order = next((n for n in near if evidence[n].flags["retake"] > LIKELY), -1)
        put_right = order >= 0 and any(n in scored and evidence[n].flags["penalty"] > LIKELY for n in near)
        group = [index for index in group if index > order and not put_right]  # only the retaken kick counts
        if group and (event := _incident(timeline, "missed_penalty", "missed_penalty", group, missed, pitch)):
            yield event


def _in_open_play(passage: Evidence) -> bool:
    """The play reader has found its attempts, and thinks that none of them was a penalty."""
    attempts = [attempt for attempt in passage.annotation.attempts if attempt.chance > LIKELY]
    others = all(one.shot.chance > LIKELY and one.shot.value != "penalty" for one in attempts)
    return bool(attempts) and others and not passage.annotation.literals.notation.missed_penalty


def _runs(timeline: Timeline, chance: Callable[[int], float]) -> list[list[int]]:
    runs: list[list[int]] = []
    for index in range(timeline.end_of_play):
        if timeline.in_play(index) and chance(index) > LIKELY:
            if runs and index - runs[-1][-1] < SAME_INCIDENT and timeline.one_incident(runs[-1][-1], index):
                runs[-1].append(index)
            else:
                runs.append([index])
    return runs


def _incident(
    timeline: Timeline, kind: IncidentType, role: str, group: list[int], chance: Callable[[int], float], pitch: Pitch
) -> Event | None:
    passages, first = [timeline.evidence[index] for index in group], group[0]
    named = max((n for passage in passages for n in passage.people), key=lambda n: n.roles[role], default=None)
    named = named if named and named.roles[role] > LIKELY / 2 else None
    person = timeline.identities.person(named, None, pitch[first]) if named else None
    side = (person.side if person else None) or next(filter(None, (passage.team("acts") for passage in passages)), None)
    if not (side or person):
        return None
    sure = max(map(chance, group)) * (named.roles[role] if named else LIKELY)
    name, doubt = (person.name, person.doubt) if person else (None, None)
    related = timeline.comment_ids(group, passages[0].comment.id)
    doubts = [doubt, None if side else f"The commentary does not make {name}'s side clear."]
    return timeline.event(kind, first, side or "home", name, sure, doubts, related=related)
