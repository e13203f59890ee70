"""How far two sentences of context say the same."""

import re
from functools import lru_cache

from core.text import NUMBER_OF, words
from core.tracking.happenings import Context

_ONE_THEME = ("first[ -]leg", r"\bdomina")
_FIGURE = re.compile(r"\b(?:\d+-\d+|\d\d)\b")
_A_COUNT = re.compile(r"\b(\w+) (years|seasons|points (?:above|clear|behind))\b")
_COMMON = frozenset(
    "the a an of in to and their his her had have has was were with for at on by as it that from came into match game "
    "games matches s after while but side".split()
)
_FEWEST_NEW_WORDS = 2


@lru_cache(maxsize=1024)
def _gist(text: str) -> frozenset[str]:
    """Its words, without the commonest or the first, which is usually a club."""
    return frozenset(words(text)[1:]) - _COMMON


@lru_cache(maxsize=1024)
def _runs(text: str) -> frozenset[tuple[str, ...]]:
    """Its runs of three telling words."""
    said = [word for word in words(text) if word not in _COMMON]
    return frozenset(zip(said, said[1:], said[2:], strict=False))


def _counts(text: str) -> set[str]:
    return {f"{NUMBER_OF.get(number, number)} {unit}" for number, unit in _A_COUNT.findall(text)}


def overlap(one: str, other: str) -> float:
    """The share of the shorter's words that the other has too."""
    ours, theirs = _gist(one), _gist(other)
    return len(ours & theirs) / max(3, min(len(ours), len(theirs)))


def adds_nothing(text: str, known: str) -> bool:
    return len(_gist(text) - set(words(known))) < _FEWEST_NEW_WORDS


def likeness(first: Context, one: str, second: Context, other: str) -> float:
    """From 0 to 1: how far two rewrites say the same, by their words and by what they are about."""
    shared = overlap(one, other)
    if first.topic == second.topic == "run_of_play" and (first.phase == "second_half") != (
        second.phase == "second_half"
    ):
        return shared  # a side may well dominate both halves
    topics = {
        "table" if topic == "stakes" and first.when == "after" else topic for topic in (first.topic, second.topic)
    }
    if "next_fixture" in topics and (len(topics) > 1 or first.side != second.side):
        return shared / 2  # fixtures share their words
    one_side = first.side == second.side or None in (first.side, second.side)
    alike = len(topics) == 1 and first.when == second.when and one_side
    one_statistic = one_side and not set(_FIGURE.findall(one)).isdisjoint(_FIGURE.findall(other))
    if {first.when, second.when} == {"before", "after"}:
        # The table before and the table after share their words, and are two facts unless they have one figure.
        return shared / 2 + 0.6 * (one_side and not _counts(one).isdisjoint(_counts(other)))
    shared += 0.4 * any(all(re.search(theme, text) for text in (one, other)) for theme in _ONE_THEME)
    shared += 0.2 * (not _runs(one).isdisjoint(_runs(other)))
    return min(1.0, shared + 0.3 * one_statistic + 0.3 * alike * (first.topic != "run_of_play"))
