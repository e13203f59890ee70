"""Trains any stage: a baseline's, or a shipped model's."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import torch

from core.errors import MatchdeskError
from ml.corpus import corpus_root
from ml.research.baselines.settings import NO_BASE, BaselineSettings, saved_settings
from ml.research.baselines.stages import BASELINES
from ml.research.baselines.training import baseline_job, corpus_language
from ml.research.data.exposure import learnt_by, record_training
from ml.research.data.records import find_records
from ml.training.loop import make_accelerator, train
from ml.training.stages import STAGES, changed, check_trainable, train_stage


def baseline_settings(
    stage: str, data: Path, start_from: Path | None = None, preset: str | None = None, **changes: Any
) -> BaselineSettings:
    """The stage's defaults; over them the preset, the corpus's language, the model to go on from, and `changes`."""
    baseline = BASELINES[stage]
    if changes.get("base") and baseline.settings.base == NO_BASE:
        raise MatchdeskError(f"The stage {stage} is trained from nothing, so it takes no base model.")
    if preset and preset not in baseline.presets:
        offer = ", ".join(baseline.presets)
        raise MatchdeskError(f"The stage {stage} has no preset named {preset}. Choose from {offer}.")
    chosen = dict(baseline.presets[preset] if preset else {})
    chosen |= baseline.in_language(corpus_language(data, changes.get("source")))
    chosen |= {"batch_size": None} if changes.get("batch_tokens") else {}
    if start_from:
        shape = saved_settings(start_from)
        chosen |= {"width": shape.width, "hidden": shape.hidden, "full_cross_attention": shape.full_cross_attention}
    return changed(stage, replace(baseline.settings, **chosen), start_from, changes)


def train_any(
    stage: str, data: Path, out: Path, start_from: Path | None = None, preset: str | None = None, **changes: Any
) -> dict[str, Any]:
    """Also notes, beside the model, which matches it was offered."""
    if stage not in {*STAGES, *BASELINES}:
        raise MatchdeskError(f"There is no stage named {stage}. Choose from {', '.join([*STAGES, *BASELINES])}.")
    trainer = train_stage if stage in STAGES else _train_baseline
    card = trainer(stage, data, out, start_from, preset, **changes)
    if make_accelerator().is_main_process:
        matches = (record.match for record in find_records(data, "train", changes.get("source")))
        record_training(out, matches, learnt_by(card["stage"], start_from) if start_from else ())
    return card


def _train_baseline(
    stage: str, data: Path, out: Path, start_from: Path | None = None, preset: str | None = None, **changes: Any
) -> dict[str, Any]:
    check_trainable(corpus_root(data) or data)
    settings = baseline_settings(stage, data, start_from, preset, **changes)
    torch.manual_seed(settings.seed)
    return train(baseline_job(stage, data, settings, start_from), settings, out, start_from)
