"""The one recipe that rebuilds every shipped model from a corpus and the project's labels."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from ml.catalogue import CARD, TRAINED_STAGES
from ml.local_models import LocalModels
from ml.training.fitting import fit_weights
from ml.training.library import ORDER, Order, read_order
from ml.training.progress import ProgressReport
from ml.training.runs import carry_out
from ml.training.stages import train_stage


def rebuild(corpus: Path, out: Path, changes: Mapping[str, Any], report: Callable[[ProgressReport], None]) -> None:
    """Each model starts from its base alone. Run again, it passes over what is finished and resumes what is not."""
    for stage in TRAINED_STAGES:
        folder = out / stage
        if (folder / ORDER).is_file():
            carry_out(read_order(folder), folder, train_stage, report, resume=True)
        elif not (folder / CARD).is_file():
            carry_out(Order(stage, str(corpus), changes=dict(changes)), folder, train_stage, report)
    fit_weights(corpus, LocalModels(out), None, out / "fold")
