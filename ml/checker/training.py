"""Trains the checker on reporters' sentences, spoilt copies of them, and a rewriter's own sentences as judged."""

import difflib
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch

from ml.batching import mixed_batches, padded
from ml.checker.corruptions import corrupted, misattributed
from ml.checker.network import CheckerNetwork, collate, encode
from ml.devices import on_device
from ml.job import Batch, Job, Settings
from ml.labels.pairs import Pair, corpus_pairs, invented_pairs, of_women
from ml.labels.sampling import at_most
from ml.loading import load_tokenizer

_WOMEN, _WRITTEN, _CORRUPTED, _MISATTRIBUTED = 0.05, 0.1, 0.1, 0.05  # the chance of each in an epoch
_FAULTLESS = 0.6  # and of a brief whose wordings are all good
_FAULT = {"good": 0.0, "weak": 0.5, "garbled": 1.0, "wrong": 1.0}
_VALIDATED = 60  # of the validation sentences are spoilt


class Example(NamedTuple):
    source: str
    sentence: str
    faulty: float
    original: str = ""  # the good sentence that it differs from


def _judged(pair: Pair) -> Iterator[Example]:
    good = next((one.sentence for one in pair.judged if one.verdict == "good"), "")
    for sentence, verdict, mended in pair.judged:
        yield Example(pair.brief.source, sentence, _FAULT[verdict], (mended or good) * (_FAULT[verdict] == 1))
        if mended and mended != good:
            yield Example(pair.brief.source, mended, 0.0)


def _instructive(pair: Pair, rng: random.Random) -> list[Example]:
    """A brief's wordings are near copies of each other, so an epoch takes few of each verdict."""
    examples = list(_judged(pair))
    rng.shuffle(examples)
    good, faulty = ([example for example in examples if bool(example.faulty) == wanted] for wanted in (False, True))
    faulty = [example for example in faulty if example.faulty == 1][:2] or faulty[:1]
    if not faulty:
        return good[:1] if rng.random() < _FAULTLESS else []
    mends = [example for example in good if example.sentence == faulty[0].original]
    return faulty + (mends or good)[:1]


def _written(pair: Pair, pairs: Sequence[Pair], rng: random.Random) -> Iterator[Example]:
    if rng.random() < _WRITTEN:
        yield Example(pair.brief.source, pair.sentence, 0.0)
    if rng.random() < _CORRUPTED and (spoilt := corrupted(pair, pairs, rng)):
        yield Example(pair.brief.source, spoilt, 1.0, pair.sentence)
    if rng.random() < _MISATTRIBUTED and (mistaken := misattributed(pair, rng)):
        yield Example(mistaken.brief.source, mistaken.sentence, 1.0, pair.sentence)


def _marks(example: Example, ids: list[int], start: int, tokenizer: Any) -> list[int]:
    """The words at fault are among those that the original lacks."""
    marks = [-1] * start + [-bool(example.faulty)] * (len(ids) - start)
    if example.original:
        original = tokenizer(f" {example.original}", add_special_tokens=False).input_ids
        for change, _, _, low, high in difflib.SequenceMatcher(None, original, ids[start:-1], False).get_opcodes():
            marks[start + low : start + high] = [-1 if change == "equal" else 1] * (high - low)
    return marks


def _batches(examples: list[Example], tokenizer: Any, tokens: int, rng: random.Random) -> list[Batch]:
    rows = encode([example[:2] for example in examples], tokenizer) if examples else []
    return [
        collate([rows[i] for i in group])
        | {
            "faulty": torch.tensor([examples[i].faulty for i in group]),
            "marks": padded([_marks(examples[i], *rows[i], tokenizer) for i in group], -1).float(),
        }
        for group in mixed_batches([len(ids) for ids, _ in rows], tokens, rng)
    ]


def checker_job(corpus: Path, settings: Settings) -> Job:
    tokenizer, network = load_tokenizer(settings.base), CheckerNetwork(settings.base, settings.rank)
    pairs, valid = corpus_pairs(corpus, "train") + invented_pairs(), corpus_pairs(corpus, "valid")
    seeded = random.Random(0)
    held_out = {
        "spoilt": [example for pair in valid[:_VALIDATED] for example in _written(pair, valid, seeded)],
        "judged": [Example(p.brief.source, one.sentence, _FAULT[one.verdict]) for p in valid for one in p.judged],
    }

    def batches(epoch: int, rng: random.Random) -> list[Batch]:
        drawn = [of_women(pair) if rng.random() < _WOMEN else pair for pair in pairs]
        examples = [example for pair in drawn for example in _written(pair, pairs, rng)]
        examples += [example for pair in pairs for example in _instructive(pair, rng)]
        return _batches(at_most(examples, settings.limit, rng), tokenizer, settings.batch_tokens, rng)

    def validate() -> dict[str, float]:
        figures = {}
        for name, examples in held_out.items():
            verdicts: list[tuple[float, bool]] = []
            for batch in _batches(examples, tokenizer, settings.batch_tokens, random.Random(0)):
                faulty, _ = batch.pop("faulty"), batch.pop("marks")
                refused = network.support(**on_device(batch, next(network.parameters()).device)) < 0.5
                verdicts += zip(faulty.tolist(), refused.tolist(), strict=True)
            for measure, truth in (("faulty_refused", 1.0), ("good_refused", 0.0)):
                if found := [refused for faulty, refused in verdicts if faulty == truth]:
                    figures[f"{name}_{measure}"] = sum(found) / len(found)
        return figures

    described = (
        f"{len(pairs)} model-labelled sentences of training matches and invented comments, spoilt copies of them, and "
        f"{sum(len(pair.judged) for pair in pairs)} sentences by a rewriter, with model-labelled verdicts."
    )
    return Job("checker", network, batches, validate, described)
