"""The shipped weights run the papers' way, for the benchmark to measure against."""

import json
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from core.models import Stage
from ml.catalogue import adapter_folder
from ml.local_models import LocalModels


class PlainModels:
    """Plain PyTorch, a selector window for each sentence, and bert-score. Each stage is batched, as ours is."""

    def __init__(self, loaded: LocalModels) -> None:
        from ml.loading import best_device
        from ml.rewriter.writer import Rewriter
        from ml.selector.pseudo_labels import bert_scorer

        self._loaded = loaded
        self._rewriter = Rewriter(adapter_folder("rewriter"), best_device(), use_torch=True)
        self._scorer = bert_scorer()

    @property
    def versions(self) -> Mapping[Stage, str]:
        return self._loaded.versions

    def run(self, stage: Stage, texts: Sequence[str]) -> list[Any]:
        if stage == "similarity":
            firsts, seconds = zip(*(text.split("\n") for text in texts), strict=True)
            return list(self._scorer.score(list(firsts), list(seconds))[2].tolist())
        if stage == "selector":
            return self._window_each([json.loads(text) for text in texts])
        return self._rewriter(texts) if stage == "rewriter" else self._loaded.run(stage, texts)

    def _window_each(self, windows: list[dict[str, Any]]) -> list[list[float]]:
        requests = [
            json.dumps({**window, "first": target, "count": 1})
            for window in windows
            for target in range(window["first"], window["first"] + window["count"])
        ]
        scores = (score for (score,) in self._loaded.run("selector", requests))
        return [list(islice(scores, window["count"])) for window in windows]
