"""The shipped models' stages, with their settings for a full run from the base."""

from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, TypeVar

import torch

from core.errors import MatchdeskError
from ml.catalogue import read_card
from ml.checker.training import checker_job
from ml.corpus import split_ids
from ml.job import Job, Settings
from ml.reader.training import reader_job
from ml.rewriter.training import rewriter_job
from ml.selector.training import selector_job
from ml.tracker.training import tracker_head_job, tracker_job
from ml.training.loop import train

S = TypeVar("S", bound=Settings)
STAGES: dict[str, tuple[Callable[..., Job], Settings]] = {
    "tracker": (tracker_job, Settings("distilbert/distilgpt2", 8, 1e-3, batch_tokens=1600)),
    "tracker-head": (tracker_head_job, Settings("distilbert/distilgpt2", 2, 3e-4, batch_tokens=1600)),
    "reader": (reader_job, Settings("cross-encoder/nli-deberta-v3-xsmall", 8, 1e-3, rank=32, batch_tokens=800)),
    "selector": (selector_job, Settings("distilbert/distilroberta-base", 3, 1e-3, rank=8, batch_tokens=1280)),
    "rewriter": (rewriter_job, Settings("facebook/bart-base", 3, 8e-4, rank=32, batch_tokens=900)),
    "checker": (checker_job, Settings("MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli", 2, 5e-4, batch_tokens=1000)),
}


def changed(stage: str, settings: S, start_from: Path | None, changes: Mapping[str, Any]) -> S:
    """`settings`, under the shape of the model to go on from, under `changes`. None changes nothing."""
    given = {name: value for name, value in changes.items() if value is not None}
    if unknown := given.keys() - {field.name for field in fields(settings)}:
        raise MatchdeskError(f"The stage {stage} has no setting named {min(unknown)}.")
    shape = {name: read_card(start_from)[name] for name in ("base", "rank")} if start_from else {}
    return replace(settings, **{**shape, **given, "continued": start_from is not None})


def check_trainable(root: Path) -> None:
    if not any(splits.get("train") for splits in split_ids(root).values()):
        raise MatchdeskError(f"{root / 'splits.json'} lists no training matches.")


def train_stage(
    stage: str, data: Path, out: Path, start_from: Path | None = None, preset: str | None = None, **changes: Any
) -> dict[str, Any]:
    """`changes` are fields of the stage's settings."""
    if stage not in STAGES:
        raise MatchdeskError(f"There is no stage named {stage}. Choose from {', '.join(STAGES)}.")
    if preset:
        raise MatchdeskError(f"The stage {stage} has no preset named {preset}. Only the baselines have presets.")
    check_trainable(data)
    if stage == "tracker-head" and not start_from:
        raise MatchdeskError("The head is trained on a trained tracker. Name its folder with --start-from.")
    make_job, defaults = STAGES[stage]
    settings = changed(stage, defaults, start_from, changes)
    torch.manual_seed(settings.seed)
    card = train(make_job(data, settings), settings, out, start_from)
    if stage == "tracker" and not start_from:
        return train_stage("tracker-head", data, out, out, **{**changes, "epochs": None, "learning_rate": None})
    return card
