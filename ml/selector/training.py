"""Trains the selector on pseudo-labels."""

import random
import sys
from dataclasses import dataclass
from pathlib import Path

import torch

from core.names.linking import linker_for
from core.reference import Record
from core.selection import make_windows, masked_sentences
from ml.loading import load_tokenizer, on_device
from ml.selector.network import SelectorNetwork, collate
from ml.selector.pseudo_labels import pseudo_labels
from ml.tracker.labels import match_labels
from ml.training.corpus import load_split
from ml.training.loop import Batch, Job, Settings

# ESPN's lines are so alike that a few dozen matches teach all there is.
_MATCHES = {"train": {"goal": 55, "sportsmole": 8, "espn": 36}, "valid": {"goal": 8, "sportsmole": 3, "espn": 6}}


@dataclass(frozen=True)
class LabelledWindow:
    request: str
    labels: list[float]


def _match_windows(source: str, record: Record) -> list[LabelledWindow]:
    labels, comments = match_labels(source, record), record.match.comments
    in_play = [n for n, comment in enumerate(comments) if comment.minute]
    if not in_play:
        start = next((n for n, label in enumerate(labels) if "kick_off" in label.flags), 0)
        end = next((n for n, label in enumerate(labels) if "full_time" in label.flags), len(labels))
        in_play = [n for n in range(start, end) if "half_time" not in labels[n].flags]
    chosen = pseudo_labels(record, [comments[n] for n in in_play], [labels[n] for n in in_play])
    linker = linker_for(record.match)
    windows = make_windows([sentence for n in in_play for sentence in masked_sentences(comments[n], linker)])
    return [LabelledWindow(window.request, [float(span in chosen) for span in window.targets]) for window in windows]


def selector_job(data: Path, settings: Settings) -> Job:
    matches: dict[str, list[list[LabelledWindow]]] = {}
    for split, counts in _MATCHES.items():
        records = [
            (s, r)
            for s, count in counts.items()
            for r in load_split(data, s, split, min(count, settings.limit or count))
        ]
        print(f"Pseudo-labelling {len(records)} {split} matches", file=sys.stderr)
        matches[split] = [_match_windows(source, record) for source, record in records]
    tokenizer = load_tokenizer(settings.base)
    network = SelectorNetwork(settings.base, settings.rank)
    windows = [window for match in matches["train"] for window in match]

    def to_batch(group: list[LabelledWindow]) -> Batch:
        labels = torch.nn.utils.rnn.pad_sequence([torch.tensor(w.labels) for w in group], True, padding_value=-1)
        return collate([window.request for window in group], tokenizer) | {"labels": labels}

    def batches(epoch: int, rng: random.Random) -> list[Batch]:
        ordered = sorted(windows[: settings.limit], key=lambda window: len(window.request) + rng.randrange(60))
        size = max(1, settings.batch_tokens // 320)
        return [to_batch(ordered[start : start + size]) for start in range(0, len(ordered), size)]

    def validate() -> dict[str, float]:
        """Precision among as many top sentences of a match as it has positive labels, and what chance would give."""
        device = next(network.parameters()).device
        hits = positives = total = 0.0
        for match in matches["valid"]:
            inputs = (on_device(collate([window.request], tokenizer), device) for window in match)
            scores = torch.cat([network.logits(**batch)[0].cpu() for batch in inputs])
            labels = torch.tensor([label for window in match for label in window.labels])
            hits += float(labels[scores.topk(int(labels.sum())).indices].sum())
            positives, total = positives + float(labels.sum()), total + len(labels)
        return {"precision": hits / max(1, positives), "chance_precision": positives / total}

    described = (
        f"Pseudo-labels of {len(matches['train'])} training matches of goal, sportsmole and espn ({len(windows)} "
        f"windows). Validation: {len(matches['valid'])} validation matches of the same sources."
    )
    return Job("selector", network, batches, validate, described)
