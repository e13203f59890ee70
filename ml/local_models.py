"""The five models behind `core.models.Models`. Each loads, and torch with it, only when first needed."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from core.models import Stage
from ml.catalogue import FLUENCY_BASE, SIMILARITY_BASE, TRAINED_STAGES, adapter_folder, adapter_version, read_card

Model = Callable[[Sequence[str]], list[Any]]


class LocalModels:
    def __init__(self) -> None:
        self._loaded: dict[Stage, Model] = {}

    @cached_property
    def versions(self) -> Mapping[Stage, str]:
        trained = {stage: adapter_version(adapter_folder(stage)) for stage in TRAINED_STAGES}
        return {**trained, "fluency": FLUENCY_BASE, "similarity": SIMILARITY_BASE}

    @property
    def base_models(self) -> list[str]:
        """What must be downloaded before the first article."""
        trained = [read_card(adapter_folder(stage))["base"] for stage in TRAINED_STAGES]
        return list(dict.fromkeys([*trained, FLUENCY_BASE, SIMILARITY_BASE]))

    def run(self, stage: Stage, texts: Sequence[str]) -> list[Any]:
        return self.load(stage)(texts) if texts else []

    def load(self, stage: Stage) -> Model:
        if stage not in self._loaded:
            self._loaded[stage] = _load(stage)
        return self._loaded[stage]


def _load(stage: Stage) -> Model:
    from ml.fluency import Perplexity
    from ml.loading import best_device
    from ml.rewriter.writer import Rewriter
    from ml.selector.scorer import Selector
    from ml.similarity import Similarity
    from ml.tracker.reader import Tracker

    if stage in ("fluency", "similarity"):
        return Perplexity(best_device()) if stage == "fluency" else Similarity(best_device())
    trained: dict[Stage, Callable[..., Model]] = {"tracker": Tracker, "selector": Selector, "rewriter": Rewriter}
    return trained[stage](adapter_folder(stage), best_device())
