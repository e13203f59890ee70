"""The models behind `core.models.Models`. Each loads, and torch with it, only when first needed."""

import threading
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from core.models import Answer, Model, Request, Stage
from ml.catalogue import FLUENCY_BASE, SIMILARITY_BASE, TRAINED_STAGES, adapter_folder, adapter_version, read_card


class LocalModels:
    def __init__(self, adapters: Path | None = None) -> None:
        """`adapters` is a folder of models to use instead of the chosen ones."""
        self._adapters = adapters
        self._loaded: dict[Stage, Model] = {}
        self._loading = threading.Lock()
        self._running: dict[Stage, threading.Lock] = defaultdict(threading.Lock)

    @cached_property
    def _folders(self) -> dict[Stage, Path]:
        """Found once, so that a new default model is never run under the old one's version."""
        return {stage: self._adapters / stage if self._adapters else adapter_folder(stage) for stage in TRAINED_STAGES}

    @cached_property
    def versions(self) -> Mapping[Stage, str]:
        trained = {stage: adapter_version(folder) for stage, folder in self._folders.items()}
        return {**trained, "fluency": FLUENCY_BASE, "similarity": SIMILARITY_BASE}

    @property
    def base_models(self) -> list[str]:
        """What must be downloaded before the first article."""
        trained = [read_card(folder)["base"] for folder in self._folders.values()]
        return list(dict.fromkeys([*trained, FLUENCY_BASE, SIMILARITY_BASE]))

    def run(self, requests: Sequence[Request[Answer]]) -> list[Answer]:
        if not requests:
            return []
        stage = requests[0].stage
        with self._running[stage]:  # a DeBERTa is set up for each batch, and both of the window's lanes use the reader
            return self.load(stage)(requests)

    def load(self, stage: Stage) -> Model:
        if stage not in self._loaded:
            with self._loading:  # transformers cannot load on two threads at once
                self._loaded[stage] = self._loaded.get(stage) or _load(stage, self._folders)
        return self._loaded[stage]


def _load(stage: Stage, folders: Mapping[Stage, Path]) -> Model:
    from ml.checker.checker import Checker
    from ml.devices import best_device
    from ml.fluency import Perplexity
    from ml.reader.reader import PlayReader
    from ml.rewriter.rewriter import Rewriter
    from ml.selector.selector import Selector
    from ml.similarity import Similarity
    from ml.tracker.tracker import Tracker

    if stage in ("fluency", "similarity"):
        return Perplexity(best_device()) if stage == "fluency" else Similarity(best_device())
    trained: dict[Stage, Callable[..., Model]] = {
        "tracker": Tracker,
        "reader": PlayReader,
        "selector": Selector,
        "rewriter": Rewriter,
        "checker": Checker,
    }
    return trained[stage](folders[stage], best_device())
