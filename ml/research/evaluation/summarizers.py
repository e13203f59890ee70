"""Figures for summarizers."""

from collections.abc import Sequence
from functools import lru_cache

from core.reference import Record
from core.report.article import Article, ArticleSettings
from core.text import simplify
from ml.research.evaluation.facts import fact_tally
from ml.research.evaluation.predictions import as_article
from ml.research.evaluation.tallies import Tally, counted
from ml.research.length import Ending, cut, units
from ml.research.running import write_with
from ml.rouge import rouge

RUN = 8
_rouge = lru_cache(maxsize=4096)(rouge)


def _runs(text: str) -> list[tuple[str, ...]]:
    tokens = units(simplify(text))
    return [tuple(tokens[start : start + RUN]) for start in range(len(tokens) - RUN + 1)]


def baseline_for(system: str, record: Record, records: Sequence[Record], length: int, ending: Ending) -> Article:
    """`records` are all that are scored, from which `other_report` takes its text."""
    if system != "other_report":
        return write_with(system, record.match, ArticleSettings(words=length), ending=ending)
    known, report = [one.reference.report for one in records if one.reference.report], record.reference.report
    return as_article(cut(known[known.index(report) - 1] if report and len(known) > 1 else "", length))


def rouge_tally(report: str | None, text: str) -> Tally:
    scores = _rouge(report or "", text)
    return {kind: (100 * score, 1) if report else (0, 0) for kind, score in scores.items()}


def article_tally(record: Record, article: Article) -> Tally:
    """All that needs no reference report."""
    source = {run for comment in record.match.comments for run in _runs(comment.text)}
    verdicts = {"copied_runs": [run in source for run in _runs(article.text)]}
    if article.headline:  # one of the project's own, whose every sentence has a known origin
        verdicts["rewritten_sentences"] = [sentence.origin == "rewritten" for sentence in article.sentences]
    return {"words": (article.words, 1), **fact_tally(record, article.text), **counted(verdicts)}
