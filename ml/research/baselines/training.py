"""Hands any baseline to the training loop."""

import random
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from core.errors import MatchdeskError
from ml.corpus import corpus_root
from ml.devices import best_device, on_device
from ml.downloading import base_folder, local_base
from ml.job import Job
from ml.research.baselines import examples
from ml.research.baselines.network import Network, Row, batched
from ml.research.baselines.settings import NO_BASE, BaselineSettings
from ml.research.baselines.stages import BASELINES
from ml.research.baselines.vocabulary import commonest, saved_words
from ml.research.data.records import find_records
from ml.research.systems import ENGLISH, language_of

_VALIDATION_MATCHES = 10  # of each source


def corpus_language(data: Path, source: str | None) -> str:
    languages = {language_of(record.match) for record in find_records(data, "train", source, 1)}
    if len(languages) > 1:
        raise MatchdeskError(f"{data} holds matches in several languages. Train on the folder of one source.")
    return languages.pop() if languages else ENGLISH


def baseline_job(stage: str, data: Path, settings: BaselineSettings, start_from: Path | None = None) -> Job:
    """`data` is a corpus, or the folder of one of its sources."""
    baseline = BASELINES[stage]
    if settings.base != NO_BASE and not local_base(str(base_folder(settings.base))):
        raise MatchdeskError(
            f"{settings.base} has no model.safetensors or no tokenizer.json. Save the model and its tokenizer with "
            "save_pretrained, and name that folder with --base."
        )
    most = min(filter(None, (settings.matches, settings.limit)), default=None)
    records = find_records(data, "train", settings.source, most)
    print(f"Preparing {len(records)} training matches", file=sys.stderr)
    training = list(baseline.examples(records, settings))
    if settings.rewrites:
        training += examples.written_pairs(corpus_root(data) or data)
    if not training:
        needs = (
            "events tied to comments" if baseline.examples is examples.tracked_turns else "reports that tell of them"
        )
        raise MatchdeskError(f"{stage} learns from training matches with {needs}, and {data} has none.")
    held_out = find_records(data, "valid", settings.source, min(most or _VALIDATION_MATCHES, _VALIDATION_MATCHES))

    if settings.base == NO_BASE:
        words = saved_words(start_from) if start_from else commonest(_texts(training), settings.vocabulary_size)
        network = baseline.network(settings, words)
    else:
        network = baseline.network(settings)
    network.to(best_device())
    rows, checks = _rows(network, training), batched(_rows(network, baseline.examples(held_out, settings)), settings)
    every_row = batched(rows, settings)

    def batches(epoch: int, _rng: random.Random) -> list[Row]:
        chosen = network.for_epoch(rows, epoch)
        return every_row if chosen is rows else batched(chosen, settings)

    def validate() -> dict[str, float]:
        losses = [network(**on_device(batch, network.device)).item() for batch in checks]
        return {"held_out_loss": sum(losses) / len(losses)} if losses else {}

    described = f"{len(training)} examples from {len(records)} training matches in {settings.language}."
    return Job(stage, network, batches, validate, described, "held_out_loss", settings.patience)


def _texts(found: Sequence[Any]) -> Iterator[str]:
    for first, second in found:
        yield from [f"{first} {second}"] if isinstance(first, str) else first


def _rows(network: Network, found: Sequence[Any]) -> list[Row]:
    settings = network.settings
    rows = [row for example in found for row in network.encode(example)]
    random.Random(settings.seed).shuffle(rows)
    return rows[: settings.limit]
