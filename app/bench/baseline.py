"""The shipped weights run the papers' way, for the benchmark to measure against."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from core.models import Stage
from ml.catalogue import adapter_folder
from ml.local_models import LocalModels


class PlainModels:
    """Plain fp32 PyTorch, one sentence and one selector window at a time, with bert-score for the similarities."""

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
            return [self._score_singly(json.loads(text)) for text in texts]
        model = self._rewriter if stage == "rewriter" else self._loaded.load(stage)
        return [model([text])[0] for text in texts]

    def _score_singly(self, window: dict[str, Any]) -> list[float]:
        targets = range(window["first"], window["first"] + window["count"])
        requests = (json.dumps({**window, "first": target, "count": 1}) for target in targets)
        return [self._loaded.run("selector", [request])[0][0] for request in requests]
