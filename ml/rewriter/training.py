"""Teaches a sequence-to-sequence model the light edit."""

import json
import random
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from core.article.incidents import event_problem
from core.article.lexicon import names
from core.article.rewriting import rewriter_input
from core.article.splices import unsafe_cut
from core.match import text_key
from core.names.linking import Linker, linker_for
from core.names.masking import CLUBS
from ml.loading import length_batches, load_tokenizer, on_device, padded
from ml.rewriter.network import MAX_SOURCE_TOKENS, RewriterNetwork
from ml.training.corpus import load_split
from ml.training.invented import Cast
from ml.training.loop import Batch, Job, Settings
from resources import ROOT

Pair = tuple[str, str]
_SOURCES = {"ucl": None, "goal": None, "sportsmole": None, "espn": 40, "espn_no_report": 60}  # matches with edits
HELD_OUT_BELOW = "08"  # one pair in 32


def _rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def masked_pair(linker: Linker, task: Any, comment: str, edit: str) -> list[Pair]:
    source, masker = rewriter_input(task, comment, linker)
    known = len(masker.originals)
    target = masker.mask(edit).text
    return [(source, target)] if len(masker.originals) == known else []  # an edit that adds a name teaches invention


def invented_pairs() -> list[Pair]:
    cast = Cast()
    return [
        pair
        for path in sorted(ROOT.glob("labels/edits/invented*"))
        for row in _rows(path)
        for pair in masked_pair(cast.linker, row["task"], cast.fill(row["comment"]), cast.fill(row["edit"]))
    ]


def load_pairs(data: Path) -> tuple[list[Pair], list[Pair], list[Pair]]:
    """The corpus's light edits, the project's edits of the corpus's comments, and its invented pairs."""
    comments = {
        text_key(comment.text): (comment.text, linker)
        for source, most in _SOURCES.items()
        for record in load_split(data, source, "train", most)
        for linker in [linker_for(record.match)]
        for comment in record.match.comments
    }
    standoff = [row for path in sorted(ROOT.glob("labels/edits/standoff*")) for row in _rows(path)]
    own = []
    for row in (row for row in standoff if row["key"] in comments):
        text, linker = comments[row["key"]]
        split = text.split()
        edit = " ".join(piece if isinstance(piece, str) else " ".join(split[slice(*piece)]) for piece in row["edit"])
        own += masked_pair(linker, row["task"], " ".join(split[slice(*row.get("span", [None]))]), edit)
    light = [
        pair
        for row in _rows(data / "light_edits.jsonl")
        if row["key"] in comments
        for pair in masked_pair(comments[row["key"]][1], "moment", row["comment"], row["edit"])
    ]
    return light, own, invented_pairs()


def pair_batches(pairs: Sequence[Pair], tokenizer: Any, tokens: int) -> list[Batch]:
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
        for group in length_batches(lengths, tokens)
    ]


def _cuts_safely(pair: Pair) -> bool:
    """Freer edits read well, but a small model that learns from them joins clauses wrongly."""
    source, edit = pair
    scorer = next((name[0] for name in names(source) if name[0] not in CLUBS), None)  # a shout names him first
    return not edit or not unsafe_cut(edit, source, None if event_problem(edit, scored=True) else scorer)


def rewriter_job(data: Path, settings: Settings) -> Job:
    tokenizer = load_tokenizer(settings.base)
    network = RewriterNetwork(settings.base, settings.rank)
    light, own, invented = load_pairs(data)
    light, own, invented = ([pair for pair in pairs if _cuts_safely(pair)] for pairs in (light, own, invented))
    # Chosen by hash, so that a pair stays held out when more are added.
    held_out = [pair for pair in own + invented if text_key(pair[0]) < HELD_OUT_BELOW]
    own, invented = ([pair for pair in pairs if pair not in held_out] for pairs in (own, invented))

    collate = partial(pair_batches, tokenizer=tokenizer, tokens=settings.batch_tokens)

    def batches(epoch: int, rng: random.Random) -> list[Batch]:
        pairs = own + invented + light
        return collate(rng.sample(pairs, min(len(pairs), settings.limit or len(pairs))))

    def validate() -> dict[str, float]:
        if not held_out:
            return {}
        device = next(network.parameters()).device
        losses = [network(**on_device(batch, device)).item() for batch in collate(held_out[: settings.limit])]
        return {"held_out_loss": sum(losses) / len(losses)}

    described = (
        f"Model-labelled edits of training matches: {len(light)} from light_edits.jsonl, "
        f"{len(own)} standoff edits, {len(invented)} invented pairs. {len(held_out)} more are held out."
    )
    return Job("rewriter", network, batches, validate, described)
