"""Times a whole match through the fast path and through the baseline, and compares what they write."""

import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from app.bench.baseline import PlainModels
from core.desk import Desk, complete
from core.models import Answer, Models, Request, Stage
from core.reference import Record
from core.report.article import ArticleSettings
from core.tracking.official import compare
from ml.local_models import LocalModels

T = TypeVar("T")


class _Stopwatch:
    """Models that keep the time spent in each stage."""

    def __init__(self, models: Models) -> None:
        self._models = models
        self.seconds = dict.fromkeys(models.versions, 0.0)

    @property
    def versions(self) -> Mapping[Stage, str]:
        return self._models.versions

    def run(self, requests: Sequence[Request[Answer]]) -> list[Answer]:
        outputs, seconds = _timed(lambda: self._models.run(requests))
        self.seconds[requests[0].stage] += seconds
        return outputs


def _timed(work: Callable[[], T]) -> tuple[T, float]:
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def measure_paths(record: Record, report: Callable[[str], None]) -> tuple[dict[str, Any], int]:
    """The figures, and the index of the comment that ends the match.

    The fast path goes first, so it is the baseline that finds the text caches warm.
    """
    report("Loading the models")
    fast = LocalModels()
    _, load_seconds = _timed(lambda: [fast.load(stage) for stage in fast.versions])
    report("The whole match, by the fast path")
    desk = Desk(record.match)
    figures = {"model_load_s": load_seconds, **_measure("fast", record, desk, fast)}
    report("The whole match, the papers' way")
    figures |= _measure("baseline", record, Desk(record.match), PlainModels(fast))
    return figures, sum(phase != "full_time" for phase in desk.state().phases) - 1


def _measure(path: str, record: Record, desk: Desk, models: Models) -> dict[str, Any]:
    from ml.rouge import rouge

    watch = _Stopwatch(models)
    article, seconds = _timed(lambda: complete(desk, watch).article())
    _, rerank_seconds = _timed(lambda: desk.article(ArticleSettings(importance=0.4, fluency=0.3, redundancy=0.3)))
    material, reference = desk.material(), record.reference
    wordings = [wording for rewrites in material.rewrites.values() for wording in rewrites]
    figures = {
        "whole_match_s": seconds,
        **{f"{stage}_s": spent for stage, spent in watch.seconds.items()},
        "rerank_s": rerank_seconds,
        "wordings_rejected": sum(bool(wording.refusal) for wording in wordings) / max(1, len(wordings)),
        "rouge2": 100 * rouge(reference.report, article.text)["rouge2"] if reference.report else None,
        "event_f1": _event_f1(desk, record),
    }
    return {f"{path}_{name}": value for name, value in figures.items()}


def _event_f1(desk: Desk, record: Record) -> float | None:
    if not record.reference.events:
        return None
    found = compare(desk.state().events, record.reference.events)
    return 2 * len(found.agreed) / (2 * len(found.agreed) + len(found.only_tracked) + len(found.only_official))
