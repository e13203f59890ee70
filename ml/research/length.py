"""Bringing texts to a length, in the units of `core.text.word_count`."""

from collections.abc import Sequence
from typing import Literal

from core.text import CHINESE_WORD, is_chinese, word_count

# At the sentence's end that is nearest to the budget; cut to the word; or, as in SportsSum2.0, once it is exceeded.
Ending = Literal["nearest", "exact", "paper"]


def units(text: str) -> list[str]:
    """Words without punctuation; in Chinese, characters."""
    return CHINESE_WORD.findall(text)


def cut(text: str, budget: int) -> str:
    if not is_chinese(text):
        return " ".join(text.split()[:budget])
    starts = [unit.start() for unit in CHINESE_WORD.finditer(text)]
    return " ".join((text if len(starts) <= budget else text[: starts[budget]]).split())


def fill(texts: Sequence[str], scores: Sequence[float], budget: int, ending: Ending) -> dict[int, str]:
    """The best texts by index, in their own order."""
    taken: dict[int, str] = {}
    for index in sorted(range(len(texts)), key=lambda n: -scores[n]):
        length = word_count(texts[index])
        full = budget < 0 if ending == "paper" else budget <= 0
        if full or ending == "nearest" and taken and length >= 2 * budget:
            break
        taken[index] = cut(texts[index], budget if ending == "exact" else length)
        budget -= length
    return dict(sorted(taken.items()))
