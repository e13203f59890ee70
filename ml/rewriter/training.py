"""Teaches a sequence-to-sequence model to tell one thing in a comment as a reporter would."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ml.job import Batch, Job, Settings
from ml.labels.pairs import Pair, corpus_pairs, invented_pairs, mended_pairs, of_women
from ml.labels.sampling import at_most
from ml.loading import load_tokenizer, mixed_batches, on_device, padded
from ml.rewriter.network import MAX_SOURCE_TOKENS, RewriterNetwork

_WOMEN = 0.08


def pair_batches(pairs: Sequence[Sequence[str]], tokenizer: Any, tokens: int, rng: random.Random) -> list[Batch]:
    """Of sources and their sentences."""
    if not pairs:
        return []
    # The leading space makes a name the same token at the start of a text as inside it.
    sources = tokenizer([f" {source}" for source, _ in pairs], truncation=True, max_length=MAX_SOURCE_TOKENS).input_ids
    targets = tokenizer([f" {target}".rstrip() for _, target in pairs]).input_ids
    lengths = [len(source) + len(target) for source, target in zip(sources, targets, strict=True)]
    return [
        {
            "input_ids": (ids := padded([sources[i] for i in group], tokenizer.pad_token_id)),
            "attention_mask": ids != tokenizer.pad_token_id,
            "labels": padded([targets[i] for i in group], -100),
        }
        for group in mixed_batches(lengths, tokens, rng)
    ]


def rewriter_job(corpus: Path, settings: Settings) -> Job:
    tokenizer = load_tokenizer(settings.base)
    network = RewriterNetwork(settings.base, settings.rank)
    real, invented, valid = corpus_pairs(corpus, "train"), invented_pairs(), corpus_pairs(corpus, "valid")
    mended = [one for pair in real for one in mended_pairs(pair)]

    def collate(pairs: Sequence[Pair], rng: random.Random) -> list[Batch]:
        texts = [(pair.brief.source, pair.sentence) for pair in pairs]
        return pair_batches(texts, tokenizer, settings.batch_tokens, rng)

    def batches(epoch: int, rng: random.Random) -> list[Batch]:
        pairs = at_most(real + invented + mended, settings.limit, rng)
        return collate([of_women(pair) if rng.random() < _WOMEN else pair for pair in pairs], rng)

    def validate() -> dict[str, float]:
        device = next(network.parameters()).device
        held_out = collate(valid[: settings.limit], random.Random(0))
        losses = [network(**on_device(batch, device)).item() for batch in held_out]
        return {"loss": sum(losses) / len(losses)} if losses else {}

    described = (
        f"Model-labelled reporters' sentences: {len(real)} for comments of training matches, {len(invented)} for "
        f"invented ones, and {len(mended)} of a rewriter's own, mended. Validation: {len(valid)} sentences."
    )
    return Job("rewriter", network, batches, validate, described)
