"""Bringing texts to a length, in the units of `core.text.word_count`."""

import re
from collections.abc import Sequence

from core.text import HAN, is_chinese, word_count

_UNIT = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")


def units(text: str) -> list[str]:
    """Words without punctuation; in Chinese, characters."""
    return _UNIT.findall(text)


def cut(text: str, budget: int) -> str:
    if not is_chinese(text):
        return " ".join(text.split()[:budget])
    starts = [unit.start() for unit in _UNIT.finditer(text)]
    return " ".join((text if len(starts) <= budget else text[: starts[budget]]).split())


def fill(texts: Sequence[str], scores: Sequence[float], budget: int, exact: bool) -> dict[int, str]:
    """The best texts by index, in their own order. If `exact`, the last one taken is cut to fit."""
    taken: dict[int, str] = {}
    for index in sorted(range(len(texts)), key=lambda n: -scores[n]):
        length = word_count(texts[index])
        if budget <= 0 or not exact and taken and length >= 2 * budget:
            break
        taken[index] = cut(texts[index], budget if exact else length)
        budget -= length
    return dict(sorted(taken.items()))
