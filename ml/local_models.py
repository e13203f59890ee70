"""The five models behind `core.models.Models`. Each loads, and torch with it, only when first needed."""

import threading
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from core.models import Stage
from ml.catalogue import FLUENCY_BASE, SIMILARITY_BASE, TRAINED_STAGES, adapter_folder, adapter_version, read_card

Model = Callable[[Sequence[str]], list[Any]]


class LocalModels:
    def __init__(self) -> None:
        self._loaded: dict[Stage, Model] = {}
        self._loading = threading.Lock()

    @cached_property
    def _folders(self) -> dict[Stage, Path]:
        """Found once, so that a new default model is never run under the old one's version."""
        return {stage: adapter_folder(stage) for stage in TRAINED_STAGES}

    @cached_property
    def versions(self) -> Mapping[Stage, str]:
        trained = {stage: adapter_version(folder) for stage, folder in self._folders.items()}
        return {
            **trained,
            "reader": f"echo-{trained['tracker']}",
            "fluency": FLUENCY_BASE,
            "similarity": SIMILARITY_BASE,
        }

    @property
    def base_models(self) -> list[str]:
        """What must be downloaded before the first article."""
        trained = [read_card(folder)["base"] for folder in self._folders.values()]
        return list(dict.fromkeys([*trained, FLUENCY_BASE, SIMILARITY_BASE]))

    def run(self, stage: Stage, texts: Sequence[str]) -> list[Any]:
        return self.load(stage)(texts) if texts else []

    def load(self, stage: Stage) -> Model:
        if stage == "reader":
            return lambda texts: [_echo(answer) for answer in self.run("tracker", texts)]
        if stage not in self._loaded:
            with self._loading:  # transformers cannot load on two threads at once
                self._loaded[stage] = self._loaded.get(stage) or _load(stage, self._folders)
        return self._loaded[stage]


def _echo(answer: Any) -> Any:
    """Until a play reader ships, the tracker answers in its place: the same events, and no plays."""
    slots = [[*roles, 0.9, 0.0, 0.0, 0.0] for roles in answer["slots"]]
    return {
        "flags": [*answer["flags"], 0.0, 0.0, 0.0],
        "slots": slots,
        "allies": [],
        "acts": [],
        "sentences": [],
        "occasions": [],
    }


def _load(stage: Stage, folders: Mapping[Stage, Path]) -> Model:
    from ml.fluency import Perplexity
    from ml.loading import best_device
    from ml.rewriter.writer import Rewriter
    from ml.selector.scorer import Selector
    from ml.similarity import Similarity
    from ml.tracker.reader import Tracker

    if stage in ("fluency", "similarity"):
        return Perplexity(best_device()) if stage == "fluency" else Similarity(best_device())
    trained: dict[Stage, Callable[..., Model]] = {"tracker": Tracker, "selector": Selector, "rewriter": Rewriter}
    return trained[stage](folders[stage], best_device())
