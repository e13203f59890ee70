"""Goes on from a trained model with an editor's lessons, among enough else that it forgets nothing."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from torch import nn

from ml.catalogue import read_card
from ml.corpus import split_ids
from ml.devices import on_device
from ml.job import Batch, Job, Settings
from ml.labels.cases import invented_cases
from ml.labels.pairs import invented_pairs
from ml.loading import load_tokenizer
from ml.rewriter.network import RewriterNetwork
from ml.rewriter.training import pair_batches, rewriter_job
from ml.tracker.examples import Example, make_example
from ml.tracker.network import TrackerNetwork, encode
from ml.tracker.training import row_batches, tracker_job
from ml.training.loop import train

LEARNING_RATE = 2e-4
REPEATS = 4  # of each lesson in an epoch
_FEWEST_REHEARSED = 150


def _tracker_batches(lessons: Sequence[Any], tokenizer: Any, tokens: int, rng: random.Random) -> list[Batch]:
    examples = [Example.from_lesson(lesson) for lesson in lessons]
    encoded = encode([example.question for example in examples], tokenizer)
    return row_batches(list(zip(encoded, examples, strict=True)), tokens, rng)


def _invented_examples(count: int, rng: random.Random) -> list[Any]:
    cases = invented_cases()
    return [make_example(case, rng).to_lesson() for case in rng.sample(cases, min(count, len(cases)))]


def _invented_pairs(count: int, rng: random.Random) -> list[Any]:
    pairs = [(pair.brief.source, pair.sentence) for pair in invented_pairs()]
    return rng.sample(pairs, min(count, len(pairs)))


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
        if stage == "tracker":
            return _tracker_batches(items, tokenizer, settings.batch_tokens, rng)
        return pair_batches(items, tokenizer, settings.batch_tokens, rng)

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
