"""A sentence's context window, and the same window with neighbours taken out."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from core.models import Request
from core.selection import SentenceSpan, Window


@dataclass(frozen=True)
class Removal:
    name: str
    request: Request
    place: int  # of the sentence's score in the selector's answer


@dataclass(frozen=True)
class Context:
    sentences: list[str]  # as the selector sees them, with stand-in names
    own: int
    removals: list[Removal]


def context_of(span: SentenceSpan, windows: Sequence[Window]) -> Context | None:
    """None for a sentence that the selector does not score."""
    window = next((window for window in windows if span in window.targets), None)
    if not window:
        return None
    request = json.loads(window.request)
    texts, first = request["sentences"], request["first"]
    own = first + window.targets.index(span)
    before, after = list(range(own)), list(range(own + 1, len(texts)))
    choices = {
        "The one before": before[-1:],
        "The one after": after[:1],
        "All before": before,
        "All after": after,
        "All the others": before + after,
    }
    removals: dict[Request, Removal] = {}
    for name, removed in choices.items():
        kept = [number for number in range(len(texts)) if number not in removed]
        scored = [number for number in kept if first <= number < first + request["count"]]
        changed = {"sentences": [texts[n] for n in kept], "first": kept.index(scored[0]), "count": len(scored)}
        asked = Request("selector", json.dumps(request | changed, ensure_ascii=False))
        if removed:
            removals.setdefault(asked, Removal(name, asked, scored.index(own)))
    return Context(texts, own, list(removals.values()))
