"""Figures for summarizers."""

from collections.abc import Callable, Sequence
from statistics import mean
from typing import Any

from core.names.matching import name_words
from core.names.sheets import PARTICLES
from core.reference import Record
from core.report.article import Article, ArticleSettings, Sentence
from core.text import fold
from ml.research.length import cut, units
from ml.research.running import write_with
from ml.research.systems import DEFAULT
from ml.rouge import rouge

Tally = dict[str, tuple[float, float]]  # one match's share of each figure: a numerator and a denominator
RUN = 8


def _runs(text: str) -> list[tuple[str, ...]]:
    tokens = units(fold(text))
    return [tuple(tokens[start : start + RUN]) for start in range(len(tokens) - RUN + 1)]


def _mean(values: Sequence[float]) -> float | None:
    return round(100 * mean(values), 2) if values else None


def system_articles(
    records: Sequence[Record], systems: Sequence[str], budget: int, write: Callable[[Record], Article]
) -> dict[str, list[Article]]:
    """`write` is Matchdesk. When it is among the systems, the others get the length of its article, match by match."""
    own = [write(record) for record in records] if DEFAULT in systems else []
    lengths = [max(1, article.words) for article in own] or [budget] * len(records)
    known = [record.reference.report for record in records if record.reference.report]

    def article(system: str, record: Record, length: int) -> Article:
        if system != "other_report":
            return write_with(system, record.match, ArticleSettings(words=length), exact=True)
        report = record.reference.report
        other = known[known.index(report) - 1] if report and len(known) > 1 else ""
        return Article("", (Sentence("", cut(other, length), "edited"),))

    return {
        system: own if system == DEFAULT else [article(system, *both) for both in zip(records, lengths, strict=True)]
        for system in systems
    }


def summarizer_rows(
    records: Sequence[Record], systems: Sequence[str], budget: int, write: Callable[[Record], Article]
) -> list[dict[str, Any]]:
    rows = []
    for system, articles in system_articles(records, systems, budget, write).items():
        pairs = list(zip(records, articles, strict=True))
        scores = [rouge(record.reference.report, article.text) for record, article in pairs if record.reference.report]
        row = {kind: _mean([score[kind] for score in scores]) for kind in ("rouge1", "rouge2", "rougeL")}
        row["words"] = round(mean(article.words for article in articles), 1)
        tallies = [fact_tally(record, article, budget) for record, article in pairs if system == DEFAULT]
        for name in tallies[0] if tallies else ():
            part, whole = sum(tally[name][0] for tally in tallies), sum(tally[name][1] for tally in tallies)
            row[name] = round(part / whole, 4) if whole else None
        rows.append({"system": system, **row})
    return rows


def fact_tally(record: Record, article: Article, budget: int) -> Tally:
    score, opening, named = record.reference.score, "".join(article.paragraphs[:1]), set(name_words(article.text))
    scorers = (event.player for event in record.reference.events or () if event.type == "goal" and event.player)
    source = {run for comment in record.match.comments for run in _runs(comment.text)}
    checks = {
        "right_result": [any("{}-{}".format(*way) in opening for way in (score, score[::-1]))] if score else [],
        "scorers_named": [
            any(len(w) > 1 and w not in PARTICLES and w in named for w in name_words(scorer)) for scorer in scorers
        ],
        "copied_runs": [run in source for run in _runs(article.text)],
        "rewritten_sentences": [sentence.origin == "rewritten" for sentence in article.sentences],
        "within_budget": [abs(article.words - budget) <= 0.1 * budget],
    }
    return {name: (sum(passed), len(passed)) for name, passed in checks.items()}
