"""Trains the selector on pseudo-labels, and on the size of each labelled attempt."""

import random
import sys
from dataclasses import dataclass
from pathlib import Path

import torch

from core.names.linking import linker_for
from core.reference import Record
from core.selection import SelectorRequest, SentenceSpan, make_windows, masked_sentences
from core.text import sentence_spans
from ml.corpus import load_split, split_ids
from ml.devices import on_device
from ml.job import Batch, Job, Settings
from ml.labels.events import match_labels
from ml.labels.plays import match_plays
from ml.loading import load_tokenizer
from ml.selector.network import SelectorNetwork, collate
from ml.selector.pseudo_labels import pseudo_labels

# ESPN's lines are so alike that a few dozen matches teach all there is.
_ESPN_MATCHES = {"train": 36, "valid": 6}
_TARGETS = (0.03, 0.3, 0.85)  # by an attempt's size
_REPORTED = 0.3


@dataclass(frozen=True)
class LabelledWindow:
    request: SelectorRequest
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
    sizes = _size_targets(source, record)

    def target(span: SentenceSpan) -> float:
        """A report's choice lifts an attempt, but a tame shot never outranks a big chance."""
        return min(1.0, sizes[span] + _REPORTED * (span in chosen)) if span in sizes else float(span in chosen)

    return [LabelledWindow(window.request, list(map(target, window.targets))) for window in windows]


def _size_targets(source: str, record: Record) -> dict[SentenceSpan, float]:
    """For the sentence in which each labelled attempt is struck."""
    targets: dict[SentenceSpan, float] = {}
    for comment, plays in zip(record.match.comments, match_plays(source, record), strict=True):
        spans = [SentenceSpan(comment.id, *span) for span in sentence_spans(comment.text)]
        for attempt in (attempt for attempt in (plays.attempts if plays else ()) if not attempt.get("again")):
            word = attempt.get("shot_word") or attempt["shooter"] or ""
            span = next((s for s in reversed(spans) if word in comment.text[s.start : s.end]), spans[-1])
            targets[span] = max(targets.get(span, 0.0), _TARGETS[attempt["size"]])
    return targets


def _records(data: Path, source: str, split: str, limit: int | None) -> list[tuple[str, Record]]:
    """Those with a report, or with every attempt labelled."""
    most = min(_ESPN_MATCHES[split], limit or 1000) if source.startswith("espn") else limit
    records = load_split(data, source, split, most)
    return [(source, record) for record in records if record.reference.report or all(match_plays(source, record))]


def selector_job(data: Path, settings: Settings) -> Job:
    matches: dict[str, list[list[LabelledWindow]]] = {}
    for split in ("train", "valid"):
        records = [pair for source in split_ids(data) for pair in _records(data, source, split, settings.limit)]
        print(f"Pseudo-labelling {len(records)} {split} matches", file=sys.stderr)
        matches[split] = [_match_windows(source, record) for source, record in records]
    tokenizer = load_tokenizer(settings.base)
    network = SelectorNetwork(settings.base, settings.rank)
    windows = [window for match in matches["train"] for window in match]

    def to_batch(group: list[LabelledWindow]) -> Batch:
        labels = torch.nn.utils.rnn.pad_sequence([torch.tensor(w.labels) for w in group], True, padding_value=-1)
        return collate([window.request for window in group], tokenizer) | {"labels": labels}

    def batches(epoch: int, rng: random.Random) -> list[Batch]:
        ordered = sorted(
            windows[: settings.limit], key=lambda window: len(window.request.serialised) + rng.randrange(60)
        )
        size = max(1, settings.batch_tokens // 320)
        return [to_batch(ordered[start : start + size]) for start in range(0, len(ordered), size)]

    def validate() -> dict[str, float]:
        """Precision among as many top sentences of a match as it has positive labels, and what chance would give."""
        device = next(network.parameters()).device
        hits = positives = total = 0.0
        for match in matches["valid"]:
            inputs = (on_device(collate([window.request], tokenizer), device) for window in match)
            scores = torch.cat([network.logits(**batch)[0].cpu() for batch in inputs])
            labels = torch.tensor([float(label > 0.5) for window in match for label in window.labels])
            hits += float(labels[scores.topk(int(labels.sum())).indices].sum())
            positives, total = positives + float(labels.sum()), total + len(labels)
        return {"precision": hits / max(1, positives), "chance_precision": positives / max(1, total)}

    described = (
        f"Pseudo-labels of {len(matches['train'])} training matches ({len(windows)} windows), with the "
        f"model-labelled sizes of their attempts. Validation: {len(matches['valid'])} validation matches."
    )
    return Job("selector", network, batches, validate, described)
