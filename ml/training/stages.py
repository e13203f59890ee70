"""The stages that can be trained, with the settings of the shipped models."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import torch

from core.errors import MatchdeskError
from ml.catalogue import read_card
from ml.rewriter.training import rewriter_job
from ml.selector.training import selector_job
from ml.tracker.training import tracker_head_job, tracker_job
from ml.training.corpus import split_ids
from ml.training.loop import Settings, train

STAGES = {
    "tracker": (tracker_job, Settings("distilbert/distilgpt2", 2, 1e-3, batch_tokens=700)),
    "tracker-head": (tracker_head_job, Settings("distilbert/distilgpt2", 12, 1.5e-3, batch_tokens=1600)),
    "selector": (selector_job, Settings("distilbert/distilroberta-base", 1, 1e-3, rank=8)),
    "rewriter": (rewriter_job, Settings("facebook/bart-base", 3, 7e-4, batch_tokens=800)),
}


def train_stage(stage: str, data: Path, out: Path, start_from: Path | None = None, **changes: Any) -> dict[str, Any]:
    """`changes` are fields of `Settings`; None keeps the default."""
    if stage not in STAGES:
        raise MatchdeskError(f"There is no stage named {stage}. Choose from {', '.join(STAGES)}.")
    if not any(splits.get("train") for splits in split_ids(data).values()):
        raise MatchdeskError(f"{data / 'splits.json'} lists no training matches.")
    if stage == "tracker-head" and not start_from:
        raise MatchdeskError("The head is trained on a trained tracker. Name its folder with --start-from.")
    make_job, defaults = STAGES[stage]
    if start_from:
        earlier = read_card(start_from)
        defaults = replace(defaults, base=earlier["base"], rank=earlier["rank"])
    settings = replace(defaults, **{name: value for name, value in changes.items() if value is not None})
    settings = replace(settings, continued=start_from is not None)
    torch.manual_seed(settings.seed)
    card = train(make_job(data, settings), settings, out, start_from)
    if stage == "tracker":
        return train_stage("tracker-head", data, out, out, **{**changes, "epochs": None, "learning_rate": None})
    return card
