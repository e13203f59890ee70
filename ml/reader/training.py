"""Chooses the play reader's examples for each epoch."""

import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import torch

from core.reading.vocabulary import ACT_FIELDS, PARTNERS, READER_ROLES
from ml.batching import mixed_batches
from ml.devices import on_device
from ml.job import Batch, Job, Settings
from ml.labels.cases import Case, varied
from ml.labels.plays import PlayLabels
from ml.labels.sampling import Cases, at_most, event_share
from ml.loading import load_tokenizer
from ml.reader.examples import make_batch, make_examples, reported
from ml.reader.network import ReaderNetwork

_ESPN_LINES = 300
_QUIET_SHARE, _REPORTED_SHARE, _EVENTS_ONLY_SHARE = 0.3, 0.4, 0.4
_EVENT_ROLES = READER_ROLES.index("has_scored")


def _share(case: Case) -> float:
    if case.plays is None:
        return _EVENTS_ONLY_SHARE if case.invented else event_share(case) * (case.eventful or 0.3)
    return 1.0 if case.invented or case.plays != PlayLabels() else max(_QUIET_SHARE, event_share(case))


def _validate(network: ReaderNetwork, batches: Sequence[Batch]) -> dict[str, float]:
    """F1 where most answers are `none`, and accuracy elsewhere."""
    right, asked = Counter[str](), Counter[str]()

    def count(name: str, guessed: torch.Tensor, wanted: torch.Tensor, sparse: bool = False) -> None:
        guessed, wanted = guessed[wanted >= 0], wanted[wanted >= 0]
        right[name] += int(2 * ((guessed == wanted) & (wanted > 0)).sum() if sparse else (guessed == wanted).sum())
        asked[name] += int((guessed > 0).sum() + (wanted > 0).sum()) if sparse else len(wanted)

    for batch in (on_device(batch, next(network.parameters()).device) for batch in batches):
        logits = network.logits(**{name: value for name, value in batch.items() if not name.startswith("target_")})
        count("role_f1", logits.roles[..., :_EVENT_ROLES] > 0, batch["target_roles"][..., :_EVENT_ROLES], sparse=True)
        count("topic_f1", logits.sentences["topic"].argmax(-1), batch["target_sentences"][..., 0], sparse=True)
        for name in ("outcome", "offence", "shot", "supply", "range"):
            wanted = batch["target_acts"][..., list(ACT_FIELDS).index(name)]
            count(f"{name}_f1", logits.acts[name].argmax(-1), wanted, sparse=True)
        for number, name in enumerate(PARTNERS[:2]):
            count(f"{name}_accuracy", logits.partners[:, :, number].argmax(-1), batch["target_partners"][..., number])
    return {name: right[name] / total for name, total in asked.items() if total}


def reader_job(corpus: Path, settings: Settings) -> Job:
    data, tokenizer = Cases(corpus), load_tokenizer(settings.base)
    network = ReaderNetwork(settings.base, settings.rank)

    def to_batches(cases: list[Case], rng: random.Random) -> list[Batch]:
        examples = make_examples(cases, tokenizer)
        groups = mixed_batches([len(example.encoded.ids) for example in examples], settings.batch_tokens, rng)
        return [make_batch([examples[index] for index in group]) for group in groups]

    def batches(epoch: int, rng: random.Random) -> list[Batch]:
        pool = [*data.prose, *data.invented, *(case for case in data.espn if case.plays)]
        cases = [case for case in pool if rng.random() < _share(case)] + data.espn_lines(_ESPN_LINES, rng)
        cases = [varied(case, rng) for case in at_most(cases, settings.limit, rng)]
        retold = [one for case in cases for one in reported(case) if rng.random() < _REPORTED_SHARE]
        return to_batches(cases + retold, rng)

    telling = [case for case in data.valid if case.plays or case.eventful]
    valid = to_batches(at_most(telling, settings.limit, random.Random(0)), random.Random(0))
    described = f"{data.described} Plays, context and reporters' sentences are model-labelled."
    return Job("reader", network, batches, lambda: _validate(network, valid), described)
