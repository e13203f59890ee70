"""A report's sentences against the commentary sentences that they may come from. For display only."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.selection import SentenceSpan


@dataclass(frozen=True)
class SourceSentence:
    span: SentenceSpan
    text: str
    rouge: float
    bert_score: float | None = None  # None: outside the shortlist, so it cannot become the label

    def similarity(self, weight: float) -> float | None:
        """`weight` is the paper's lambda."""
        return None if self.bert_score is None else weight * self.bert_score + (1 - weight) * self.rouge


@dataclass(frozen=True)
class Aligned:
    text: str  # a sentence of the report
    sources: tuple[SourceSentence, ...]  # its window, the best by ROUGE first

    def label(self, weight: float) -> SourceSentence | None:
        judged = [source for source in self.sources if source.bert_score is not None]
        return max(judged, key=lambda source: source.similarity(weight) or 0.0, default=None)


def labelled_spans(report: Sequence[Aligned], weight: float) -> set[SentenceSpan]:
    return {label.span for sentence in report if (label := sentence.label(weight))}
