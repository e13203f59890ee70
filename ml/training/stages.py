"""The stages that can be trained, with the settings of the shipped models and the baselines' short budgets."""

from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import Any

import torch

from core.errors import MatchdeskError
from ml.baselines.settings import NO_BASE, saved_settings
from ml.baselines.stages import BASELINES
from ml.baselines.training import baseline_job, corpus_language
from ml.catalogue import read_card
from ml.checker.training import checker_job
from ml.reader.training import reader_job
from ml.rewriter.training import rewriter_job
from ml.selector.training import selector_job
from ml.tracker.training import tracker_head_job, tracker_job
from ml.training.corpus import corpus_root, split_ids
from ml.training.loop import Job, Settings, train

STAGES: dict[str, tuple[Callable[..., Job], Settings]] = {
    "tracker": (tracker_job, Settings("distilbert/distilgpt2", 8, 1e-3, batch_tokens=1600)),
    "tracker-head": (tracker_head_job, Settings("distilbert/distilgpt2", 2, 3e-4, batch_tokens=1600)),
    "reader": (reader_job, Settings("FacebookAI/roberta-base", 10, 6e-4, rank=32, batch_tokens=2000)),
    "selector": (selector_job, Settings("distilbert/distilroberta-base", 3, 1e-3, rank=8, batch_tokens=1280)),
    "rewriter": (rewriter_job, Settings("facebook/bart-base", 8, 7e-4, rank=32, batch_tokens=3200)),
    "checker": (checker_job, Settings("cross-encoder/nli-deberta-v3-small", 5, 5e-4, rank=32, batch_tokens=3200)),
    **{stage: (partial(baseline_job, stage), baseline.settings) for stage, baseline in BASELINES.items()},
}


def stage_settings(
    stage: str, data: Path, start_from: Path | None = None, preset: str | None = None, **changes: Any
) -> Settings:
    """The stage's defaults; over them the preset, the corpus's language, the model to go on from, and `changes`."""
    if stage not in STAGES:
        raise MatchdeskError(f"There is no stage named {stage}. Choose from {', '.join(STAGES)}.")
    defaults, baseline = STAGES[stage][1], BASELINES.get(stage)
    given = {name: value for name, value in changes.items() if value is not None}
    if unknown := given.keys() - {field.name for field in fields(defaults)}:
        raise MatchdeskError(f"The stage {stage} has no setting named {min(unknown)}.")
    if "base" in given and defaults.base == NO_BASE:
        raise MatchdeskError(f"The stage {stage} is trained from nothing, so it takes no base model.")
    chosen = dict(_preset(stage, baseline.presets if baseline else {}, preset))
    if baseline:
        chosen |= baseline.in_language(corpus_language(data, given.get("source")))
        chosen |= {"batch_size": None} if "batch_tokens" in given else {}
    if start_from:
        earlier = read_card(start_from)
        chosen |= {"base": earlier["base"], "rank": earlier["rank"]}
        if baseline:
            shape = saved_settings(start_from)
            chosen |= {"width": shape.width, "hidden": shape.hidden}
    return replace(defaults, **{**chosen, **given, "continued": start_from is not None})


def _preset(stage: str, presets: Mapping[str, Mapping[str, Any]], name: str | None) -> Mapping[str, Any]:
    if name and name not in presets:
        offer = f"Choose from {', '.join(presets)}." if presets else "Only the baselines have presets."
        raise MatchdeskError(f"The stage {stage} has no preset named {name}. {offer}")
    return presets[name] if name else {}


def train_stage(
    stage: str, data: Path, out: Path, start_from: Path | None = None, preset: str | None = None, **changes: Any
) -> dict[str, Any]:
    """`changes` are fields of the stage's settings; None keeps the default."""
    root = (corpus_root(data) or data) if stage in BASELINES else data
    if stage in STAGES and not any(splits.get("train") for splits in split_ids(root).values()):
        raise MatchdeskError(f"{root / 'splits.json'} lists no training matches.")
    if stage == "tracker-head" and not start_from:
        raise MatchdeskError("The head is trained on a trained tracker. Name its folder with --start-from.")
    settings = stage_settings(stage, data, start_from, preset, **changes)
    torch.manual_seed(settings.seed)
    make_job = STAGES[stage][0]
    job = make_job(data, settings, start_from) if stage in BASELINES else make_job(data, settings)
    card = train(job, settings, out, start_from)
    if stage == "tracker" and not start_from:
        return train_stage("tracker-head", data, out, out, **{**changes, "epochs": None, "learning_rate": None})
    return card
