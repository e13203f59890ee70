"""From the signs that something is wrong to a confidence, and to the sentences that say why."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from core.tracking.state import Event, OtherReading
from core.tracking.timeline import UNSURE, Timeline
from core.tracking.weights import Signs, logit, sigmoid

_BEYOND_DOUBT = 0.98
_WORTH_SAYING = 1.0  # log odds, for a reason other than the weightiest
_MOST_CANDIDATES = 3


def unease(chance: float) -> float:
    """How far a chance falls short of certainty, in log odds."""
    return max(0.0, logit(_BEYOND_DOUBT) - logit(chance))


def chance_of(uneasy: float) -> float:
    return sigmoid(logit(_BEYOND_DOUBT) - uneasy)


def risk(signs: Signs, weights: Signs) -> float:
    return sigmoid(sum(sign * weight for sign, weight in zip(signs, weights, strict=True)))


def reasons(signs: Signs, weights: Signs, sentences: Mapping[str, str]) -> list[str]:
    """The sentences for the signs that weigh most."""
    weighed = sorted(((getattr(signs, name) * getattr(weights, name), name) for name in sentences), reverse=True)
    said = [sentences[name] for rank, (weight, name) in enumerate(weighed[:2]) if not rank or weight > _WORTH_SAYING]
    return list(dict.fromkeys(said))


def judged(
    timeline: Timeline, event: Event, signs: Signs, sentences: Mapping[str, str], candidates: Sequence[OtherReading]
) -> Event:
    """The doubts that the event already has are certain ones, and stay."""
    timeline.signs[event.id] = signs
    weights = timeline.weights
    wrong = risk(signs, weights.event_doubt)
    weighed = reasons(signs, weights.event_doubt, sentences) if wrong > weights.levels.doubt else []
    doubts = event.doubts or tuple(weighed)
    own = OtherReading(event.player or "", event.team, event.own_goal)
    others = tuple(other for other in dict.fromkeys(candidates) if other != own)[:_MOST_CANDIDATES]
    confidence = min(1 - wrong, UNSURE) if event.doubts else 1 - wrong
    return replace(event, confidence=confidence, doubts=doubts, candidates=others if doubts else ())
