"""Goes on from a trained model with an editor's lessons, among enough else that it forgets nothing."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from torch import nn

from ml.catalogue import read_card
from ml.loading import length_batches, load_tokenizer, on_device, padded
from ml.rewriter.network import MAX_SOURCE_TOKENS, RewriterNetwork
from ml.rewriter.training import _pair, _rows, rewriter_job
from ml.tracker.examples import Example, invented_cases, make_example
from ml.tracker.network import TrackerNetwork, encode
from ml.tracker.training import _batches, tracker_job
from ml.training.corpus import split_ids
from ml.training.invented import INVENTED_NAMES, Cast
from ml.training.loop import Batch, Job, Settings, train
from resources import ROOT

LEARNING_RATE = 2e-4
REPEATS = 4  # of each lesson in an epoch
_FEWEST_REHEARSED = 150


def _tracker_batches(lessons: Sequence[Any], tokenizer: Any, tokens: int, rng: random.Random) -> list[Batch]:
    examples = [Example(**lesson) for lesson in lessons]
    encoded = encode([example.request for example in examples], tokenizer)
    return _batches(list(zip(encoded, examples, strict=True)), tokens, rng)


def _rewriter_batches(pairs: Sequence[Any], tokenizer: Any, tokens: int, _rng: random.Random) -> list[Batch]:
    sources = tokenizer([f" {source}" for source, _ in pairs], truncation=True, max_length=MAX_SOURCE_TOKENS).input_ids
    targets = tokenizer([f" {target}".rstrip() for _, target in pairs]).input_ids
    lengths = [len(source) + len(target) for source, target in zip(sources, targets, strict=True)]
    return [
        {
            "input_ids": (ids := padded([sources[i] for i in group], tokenizer.pad_token_id)),
            "attention_mask": ids != tokenizer.pad_token_id,
            "labels": padded([targets[i] for i in group], -100),
        }
        for group in length_batches(lengths, tokens)
    ]


def _invented_examples(count: int, rng: random.Random) -> list[Any]:
    cases = list(invented_cases(INVENTED_NAMES, 0))
    return [vars(make_example(case, rng)) for case in rng.sample(cases, min(count, len(cases)))]


def _invented_pairs(count: int, rng: random.Random) -> list[Any]:
    cast, rows = Cast(), [row for path in sorted(ROOT.glob("labels/edits/invented*")) for row in _rows(path)]
    return [
        pair
        for row in rng.sample(rows, min(count, len(rows)))
        for pair in _pair(cast.linker, row["task"], cast.fill(row["comment"]), cast.fill(row["edit"]))
    ]


def _alone(
    stage: str, settings: Settings, collate: Callable[[Sequence[Any], random.Random], list[Batch]], count: int
) -> Job:
    """With no corpus, the project's invented examples keep alive what the model knows."""
    network: nn.Module = (TrackerNetwork if stage == "tracker" else RewriterNetwork)(settings.base, settings.rank)
    invented = _invented_examples if stage == "tracker" else _invented_pairs
    described = f"Up to {count} of the project's invented examples an epoch."
    return Job(stage, network, lambda _epoch, rng: collate(invented(count, rng), rng), dict, described)


def train_house_style(
    stage: str, lessons: Sequence[Any], data: Path | None, out: Path, start_from: Path, **changes: Any
) -> dict[str, Any]:
    """`stage` is the tracker or the rewriter, and `changes` are fields of `Settings`."""
    earlier = read_card(start_from)
    settings = Settings(earlier["base"], 1 if data else 3, LEARNING_RATE, earlier["rank"], continued=True)
    settings = replace(settings, **changes)
    torch.manual_seed(settings.seed)
    tokenizer = load_tokenizer(settings.base)

    def collate(items: Sequence[Any], rng: random.Random) -> list[Batch]:
        batches = _tracker_batches if stage == "tracker" else _rewriter_batches
        return batches(items, tokenizer, settings.batch_tokens, rng) if items else []

    if data:
        split_ids(data)  # says so if it is no corpus
        rest = (tracker_job if stage == "tracker" else rewriter_job)(data, settings)
    else:
        rest = _alone(stage, settings, collate, settings.limit or max(_FEWEST_REHEARSED, REPEATS * len(lessons)))

    def batches(epoch: int, rng: random.Random) -> list[Batch]:
        return [*rest.batches(epoch, rng), *(batch for _ in range(REPEATS) for batch in collate(lessons, rng))]

    def validate() -> dict[str, float]:
        """A desk has too few lessons to hold any out, so their loss shows only that they were learned."""
        device = next(rest.model.parameters()).device
        losses = [rest.model(**on_device(batch, device)).item() for batch in collate(lessons, random.Random(0))]
        return {**rest.validate(), "house_style_training_loss": sum(losses) / len(losses)}

    kind = "corrected comments" if stage == "tracker" else "rewritten sentences"
    described = f"The editor's {kind} ({len(lessons)}), each {REPEATS} times an epoch. {rest.data}"
    return train(Job(stage, rest.model, batches, validate, described), settings, out, start_from)
