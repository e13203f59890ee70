"""A baseline's state."""

from core.match import Comment, Match
from core.tracking.state import Event, Phase, State
from ml.research.baselines.turns import SLOTS, Filled, paragraphs
from ml.research.systems import Folders, System


def baseline_state(system: System, match: Match, folders: Folders) -> State:
    """The score is a count of the goals, and the phase is read off the clock."""
    found = _found(system.stages[0], match, folders) if system.stages else [[] for _ in match.comments]
    phases: list[Phase] = []
    events = []
    for comment, filled in zip(match.comments, found, strict=True):
        phases.append(_phase(comment, phases[-1] if phases else "pre_match"))
        for number, (slot, names) in enumerate(filled):
            (kind, side), (player, other) = SLOTS[slot], (*names, "", "")[:2]
            off = other if other and kind == "substitution" else None
            where = f"{comment.id}:{number}"
            events.append(Event(where, kind, side, player or None, comment.id, comment.minute, off, phase=phases[-1]))
    goals = [event.team for event in events if event.type == "goal"]
    return State(
        home=match.home,
        away=match.away,
        score=(goals.count("home"), goals.count("away")),
        events=tuple(events),
        phase=phases[-1] if phases else "pre_match",
        phases=tuple(phases),
    )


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
