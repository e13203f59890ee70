"""Trained baselines, loaded once."""

from functools import lru_cache
from pathlib import Path

from ml.adapters import load_adapter
from ml.catalogue import WEIGHTS
from ml.devices import best_device
from ml.research.baselines.network import Network
from ml.research.baselines.settings import NO_BASE, saved_settings
from ml.research.baselines.stages import BASELINES
from ml.research.baselines.vocabulary import saved_words


def trained_network(stage: str, folder: Path) -> Network:
    return _load(stage, folder, (folder / WEIGHTS).stat().st_mtime_ns)


@lru_cache(maxsize=2)  # a selector and its rewriter
def _load(stage: str, folder: Path, _saved_at: int) -> Network:
    settings = saved_settings(folder)
    network = BASELINES[stage].network(settings, *([saved_words(folder)] if settings.base == NO_BASE else []))
    load_adapter(network, folder)
    return network.eval().to(best_device())
