"""A sentence's context window, and the same window with neighbours taken out."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.selection import SelectorRequest, SentenceSpan, Window


@dataclass(frozen=True)
class Removal:
    name: str
    request: SelectorRequest
    place: int  # of the sentence's score in the selector's answer


@dataclass(frozen=True)
class Neighbourhood:
    sentences: list[str]  # as the selector sees them, with stand-in names
    own: int
    removals: list[Removal]


def context_of(span: SentenceSpan, windows: Sequence[Window]) -> Neighbourhood | None:
    """None for a sentence that the selector does not score."""
    window = next((window for window in windows if span in window.targets), None)
    if not window:
        return None
    texts = list(window.request.sentences)
    own = window.request.first + window.targets.index(span)
    before, after = list(range(own)), list(range(own + 1, len(texts)))
    choices = {
        "The one before": before[-1:],
        "The one after": after[:1],
        "All before": before,
        "All after": after,
        "All the others": before + after,
    }
    removals: dict[SelectorRequest, Removal] = {}
    for name, removed in choices.items():
        kept = [number for number in range(len(texts)) if number not in removed]
        scored = [number for number in kept if number in window.request.scored]
        asked = SelectorRequest(tuple(texts[n] for n in kept), kept.index(scored[0]), len(scored))
        if removed:
            removals.setdefault(asked, Removal(name, asked, scored.index(own)))
    return Neighbourhood(texts, own, list(removals.values()))
