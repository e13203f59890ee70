"""A baseline's state."""

from collections.abc import Sequence

from core.match import Comment, Match, Score
from core.tracking.state import Event, Phase, State
from ml.research.baselines.turns import SLOTS, Filled, paragraphs
from ml.research.systems import Folders, System


def baseline_state(system: System, match: Match, folders: Folders) -> State:
    found = _found(system.stages[0], match, folders) if system.stages else [[] for _ in match.comments]
    events = []
    for comment, filled, phase in zip(match.comments, found, _phases(match), strict=True):
        for number, (slot, names) in enumerate(filled):
            (kind, side), (player, other) = SLOTS[slot], (*names, "", "")[:2]
            off = other if other and kind == "substitution" else None
            where = f"{comment.id}:{number}"
            events.append(Event(where, kind, side, player or None, comment.id, comment.minute, off, phase=phase))
    return state_from(match, events)


def state_from(match: Match, events: Sequence[Event], score: Score | None = None) -> State:
    """Unless given, the score is a count of the goals. The phase is read off the clock."""
    goals, phases = [event.scoring_side for event in events if event.type == "goal"], _phases(match)
    return State(
        home=match.home,
        away=match.away,
        score=score or (goals.count("home"), goals.count("away")),
        events=tuple(events),
        phase=phases[-1] if phases else "pre_match",
        phases=phases,
    )


def _phases(match: Match) -> tuple[Phase, ...]:
    phases: list[Phase] = []
    for comment in match.comments:
        phases.append(_phase(comment, phases[-1] if phases else "pre_match"))
    return tuple(phases)


def _found(stage: str, match: Match, folders: Folders) -> list[list[Filled]]:
    from ml.research.baselines.generative import GenerativeTracker
    from ml.research.baselines.gru import GruTracker
    from ml.research.baselines.trained import trained_network

    network = trained_network(stage, folders(stage))
    assert isinstance(network, GruTracker | GenerativeTracker)
    return network.track(paragraphs(match)) if match.comments else []


def _phase(comment: Comment, before: Phase) -> Phase:
    if not comment.minute:
        return before
    return "first_half" if comment.minute.base <= 45 else "second_half" if comment.minute.base <= 90 else "extra_time"
