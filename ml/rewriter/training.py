"""Teaches a sequence-to-sequence model to tell one thing in a comment as a reporter would."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from ml.batching import mixed_batches, padded
from ml.devices import on_device
from ml.job import Batch, Job, Settings
from ml.labels.pairs import Pair, contrasts, corpus_pairs, invented_pairs, of_women
from ml.labels.sampling import at_most
from ml.loading import load_tokenizer
from ml.rewriter.network import MAX_SOURCE_TOKENS, NO_LABEL, RewriterNetwork

_WOMEN = 0.08


def pair_batches(pairs: Sequence[Sequence[str]], tokenizer: Any, tokens: int, rng: random.Random) -> list[Batch]:
    """Each is a source and its sentence, and then perhaps a better and a worse wording."""
    if not pairs:
        return []
    # The leading space makes a name the same token at the start of a text as inside it.
    sources = tokenizer([f" {pair[0]}" for pair in pairs], truncation=True, max_length=MAX_SOURCE_TOKENS).input_ids
    targets = [tokenizer([f" {text}".rstrip() for text in pair[1:]]).input_ids for pair in pairs]

    def collate(group: list[int]) -> Batch:
        ids = padded([sources[i] for i in group], tokenizer.pad_token_id)
        labels = [targets[i][part] for part in range(3) for i in group if part < len(targets[i])]
        contrasted = [row for row, i in enumerate(group) if len(targets[i]) > 1]
        return {
            "input_ids": ids,
            "attention_mask": ids != tokenizer.pad_token_id,
            "labels": padded(labels, NO_LABEL),
            "contrasted": torch.tensor(contrasted, dtype=torch.long),
        }

    lengths = [len(source) + len(own[0]) for source, own in zip(sources, targets, strict=True)]
    return list(map(collate, mixed_batches(lengths, tokens, rng)))


def rewriter_job(corpus: Path, settings: Settings) -> Job:
    tokenizer = load_tokenizer(settings.base)
    network = RewriterNetwork(settings.base, settings.rank)
    real, invented, valid = corpus_pairs(corpus, "train"), invented_pairs(), corpus_pairs(corpus, "valid")

    def collate(pairs: Sequence[Pair], rng: random.Random) -> list[Batch]:
        texts = [(pair.brief.source, pair.sentence, *rng.choice(contrasts(pair) or [()])) for pair in pairs]
        return pair_batches(texts, tokenizer, settings.batch_tokens, rng)

    def batches(epoch: int, rng: random.Random) -> list[Batch]:
        pairs = at_most(real + invented, settings.limit, rng)
        return collate([of_women(pair) if rng.random() < _WOMEN else pair for pair in pairs], rng)

    def validate() -> dict[str, float]:
        device = next(network.parameters()).device
        held_out = [network.losses(**on_device(b, device)) for b in collate(valid[: settings.limit], random.Random(0))]
        if not held_out:
            return {}
        sentences, better, worse = (torch.cat(part) for part in zip(*held_out, strict=True))
        ranked = {"faulty_outranked": (better < worse).float().mean().item()} if len(worse) else {}
        return {"loss": sentences.mean().item(), **ranked}

    described = (
        f"Model-labelled reporters' sentences: {len(real)} for comments of training matches, and {len(invented)} for "
        f"invented ones. {sum(bool(contrasts(pair)) for pair in real + invented)} have a faulty wording by a "
        f"rewriter, set against a good one. Validation: {len(valid)} sentences."
    )
    return Job("rewriter", network, batches, validate, described)
