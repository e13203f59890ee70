"""The shipped weights run the papers' way, for the benchmark to measure against."""

from collections.abc import Mapping, Sequence
from itertools import islice

from core.models import Answer, Model, Request, Stage
from core.report.requests import SimilarityRequest
from core.selection import SelectorRequest
from ml.catalogue import adapter_folder
from ml.local_models import LocalModels


class PlainModels:
    """Plain PyTorch, a selector window for each sentence, and bert-score. Each stage is batched, as ours is."""

    def __init__(self, loaded: LocalModels) -> None:
        from ml.devices import best_device
        from ml.rewriter.rewriter import Rewriter
        from ml.selector.pseudo_labels import bert_scorer

        self._loaded = loaded
        self._rewriter: Model = Rewriter(adapter_folder("rewriter"), best_device(), use_torch=True)
        self._scorer = bert_scorer()

    @property
    def versions(self) -> Mapping[Stage, str]:
        return self._loaded.versions

    def run(self, requests: Sequence[Request[Answer]]) -> list[Answer]:
        plain: dict[Stage, Model] = {
            "similarity": self._bert_score,
            "selector": self._window_each,
            "rewriter": self._rewriter,
        }
        return plain.get(requests[0].stage, self._loaded.run)(requests)

    def _bert_score(self, pairs: Sequence[SimilarityRequest]) -> list[float]:
        return list(self._scorer.score([pair.first for pair in pairs], [pair.second for pair in pairs])[2].tolist())

    def _window_each(self, windows: Sequence[SelectorRequest]) -> list[list[float]]:
        requests = [SelectorRequest(window.sentences, target, 1) for window in windows for target in window.scored]
        scores = (score for (score,) in self._loaded.run(requests))
        return [list(islice(scores, window.count)) for window in windows]
