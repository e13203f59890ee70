"""The windows in which the selector scores sentences."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from core.match import Comment
from core.models import Request
from core.names.linking import Linker
from core.names.masking import Masker
from core.text import sentence_spans, word_count

# In words. Together they fill RoBERTa's 512 tokens.
_SHORTEST_BLOCK, _LONGEST_BLOCK, _CONTEXT, _LONGEST_SENTENCE = 170, 270, 30, 70


@dataclass(frozen=True)
class SentenceSpan:
    comment_id: str
    start: int
    end: int


@dataclass(frozen=True)
class ScoredSentence(SentenceSpan):
    score: float
    settled: bool  # False while later comments may still change the score


@dataclass(frozen=True)
class SelectorRequest(Request[list[float]]):
    """A score for each of `count` sentences, from the `first`. The others are their context."""

    stage = "selector"
    sentences: tuple[str, ...]
    first: int
    count: int

    @property
    def scored(self) -> range:
        return range(self.first, self.first + self.count)

    @property
    def serialised(self) -> str:
        return json.dumps({"sentences": self.sentences, "first": self.first, "count": self.count}, ensure_ascii=False)


@dataclass(frozen=True)
class Window:
    request: SelectorRequest
    targets: tuple[SentenceSpan, ...]
    filled: bool


def masked_sentences(comment: Comment, linker: Linker) -> list[tuple[SentenceSpan, str]]:
    masker = Masker(linker, "hide")
    return [
        (
            SentenceSpan(comment.id, start, end),
            " ".join(masker.mask(comment.text[start:end]).text.split()[:_LONGEST_SENTENCE]),
        )
        for start, end in sentence_spans(comment.text)
    ]


def make_windows(sentences: Sequence[tuple[SentenceSpan, str]]) -> list[Window]:
    """Blocks of sentences with context on both sides.

    The text itself decides where a block ends, so a line inserted late changes a window or two and not all later ones.
    """
    sizes = [word_count(text) + 1 for _, text in sentences]
    windows, start, filled = [], 0, 0
    for index, (_, text) in enumerate(sentences):
        filled += sizes[index]
        last = index + 1 == len(sentences)
        natural = filled >= _SHORTEST_BLOCK and zlib.crc32(text.encode()) % 4 == 0
        if last or natural or filled + sizes[index + 1] > _LONGEST_BLOCK:
            before, after = _reach(sizes[max(0, start - _CONTEXT) : start][::-1]), _reach(sizes[index + 1 :][:_CONTEXT])
            texts = tuple(text for _, text in sentences[start - before : index + 1 + after])
            request = SelectorRequest(texts, before, index + 1 - start)
            targets = tuple(span for span, _ in sentences[start : index + 1])
            windows.append(Window(request, targets, sum(sizes[index + 1 : index + 1 + after]) >= _CONTEXT))
            start, filled = index + 1, 0
    return windows


def _reach(sizes: list[int]) -> int:
    return next((count for count in range(len(sizes)) if sum(sizes[:count]) >= _CONTEXT), len(sizes))
