"""Figures for summarizers."""

from collections.abc import Callable, Sequence
from statistics import mean
from typing import Any

from core.article.model import Article
from core.errors import MatchdeskError
from core.names.matching import name_words
from core.names.sheets import PARTICLES
from core.reference import Record
from core.text import word_count, words
from ml.evaluation import baselines
from ml.evaluation.rouge import rouge

EXTRACTIVE = {"longest": baselines.longest, "textrank": baselines.textrank, "pacsum": baselines.pacsum}
SYSTEMS = (*EXTRACTIVE, "other_report", "matchdesk")
RUN = 8


def check_systems(systems: Sequence[str]) -> None:
    if unknown := [system for system in systems if system not in SYSTEMS]:
        raise MatchdeskError(f"There is no summarizer named {unknown[0]}. Choose from {', '.join(SYSTEMS)}.")


def _runs(text: str) -> list[tuple[str, ...]]:
    tokens = words(text)
    return [tuple(tokens[start : start + RUN]) for start in range(len(tokens) - RUN + 1)]


def _mean(values: Sequence[float], scale: int = 1) -> float | None:
    return round(scale * mean(values), 2 if scale > 1 else 4) if values else None


def summarizer_rows(
    records: Sequence[Record], systems: Sequence[str], budget: int, write: Callable[[Record], Article]
) -> list[dict[str, Any]]:
    """When Matchdesk is among the systems, the others get the length of its article, match by match."""
    articles = [write(record) for record in records] if "matchdesk" in systems else []
    lengths = [article.words for article in articles] or [budget] * len(records)
    reports = [record.reference.report for record in records]
    known = [report for report in reports if report]
    rows = []
    for system in systems:
        if system == "matchdesk":
            texts = [article.text for article in articles]
        elif system == "other_report":
            others = [known[known.index(report) - 1] if report and len(known) > 1 else "" for report in reports]
            texts = [" ".join(other.split()[:length]) for other, length in zip(others, lengths, strict=True)]
        else:
            texts = [EXTRACTIVE[system](record.match, n) for record, n in zip(records, lengths, strict=True)]
        scores = [rouge(report, text) for report, text in zip(reports, texts, strict=True) if report]
        row = {kind: _mean([score[kind] for score in scores], 100) for kind in ("rouge1", "rouge2", "rougeL")}
        row["words"] = round(mean(map(word_count, texts)), 1)
        rows.append({"system": system, **row, **(_facts(records, articles, budget) if system == "matchdesk" else {})})
    return rows


def _facts(records: Sequence[Record], articles: Sequence[Article], budget: int) -> dict[str, float | None]:
    results, scorers, copied = [], [], []
    for record, article in zip(records, articles, strict=True):
        if score := record.reference.score:
            results.append(any("{}-{}".format(*way) in article.paragraphs[0] for way in (score, score[::-1])))
        named = set(name_words(article.text))
        for goal in (event for event in record.reference.events or () if event.type == "goal" and event.player):
            scorers.append(any(len(w) > 1 and w not in PARTICLES and w in named for w in name_words(goal.player)))
        source = {run for comment in record.match.comments for run in _runs(comment.text)}
        copied += [run in source for run in _runs(article.text)]
    return {
        "right_result": _mean(results),
        "scorers_named": _mean(scorers),
        "copied_runs": _mean(copied),
        "rewritten_sentences": _mean([s.origin == "rewritten" for article in articles for s in article.sentences]),
        "within_budget": _mean([abs(article.words - budget) <= 0.1 * budget for article in articles]),
    }
