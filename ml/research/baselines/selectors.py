"""The papers' selectors. An example is the lines of one match, and their labels."""

from collections.abc import Sequence
from itertools import cycle

import torch
from torch import nn

from ml.batching import rounded
from ml.loading import load_base, load_tokenizer
from ml.research.baselines.network import PAD, Network, Row, adapted, as_row
from ml.research.baselines.settings import BaselineSettings
from ml.research.baselines.vocabulary import UNKNOWN, WordNetwork, tokens

Labelled = tuple[Sequence[str], Sequence[int]]
_FILTER_WIDTHS, _FILTERS, _DROPOUT = (3, 4, 5), 100, 0.5


class BaselineSelector(Network):
    def logits(self, batch: Row) -> torch.Tensor:
        """In the shape of the labels."""
        raise NotImplementedError

    def forward(self, **batch: torch.Tensor) -> torch.Tensor:
        known = batch["labels"] != PAD
        return nn.functional.binary_cross_entropy_with_logits(self.logits(batch)[known], batch["labels"][known].float())

    def score(self, texts: Sequence[str]) -> list[float]:
        def work(batch: Row) -> list[list[float]]:
            scores = self.logits(batch).sigmoid()
            return [rounded(row[labels != PAD]) for row, labels in zip(scores, batch["labels"], strict=True)]

        return [score for row in self.answer(self.encode((texts, [0] * len(texts))), work) for score in row]


class TextCNN(BaselineSelector, WordNetwork):
    """Kim (2014), on each line alone."""

    def __init__(self, settings: BaselineSettings, words: Sequence[str]) -> None:
        super().__init__(settings, words)
        self.filters = nn.ModuleList(nn.Conv1d(settings.width, _FILTERS, size) for size in _FILTER_WIDTHS)
        self.head = nn.Sequential(nn.Dropout(_DROPOUT), nn.Linear(_FILTERS * len(_FILTER_WIDTHS), 1))

    def encode(self, example: Labelled) -> list[Row]:
        most = self.settings.source_tokens
        return [
            as_row(ids=[self.numbers.get(word, UNKNOWN) for word in tokens(text)[:most]], labels=[label])
            for text, label in zip(*example, strict=True)
        ]

    def logits(self, batch: Row) -> torch.Tensor:
        real = (batch["ids"] != PAD)[:, None]
        words = self.embed(batch["ids"]).transpose(1, 2) * real
        maps = (
            convolve(nn.functional.pad(words, (0, size - 1))).relu() * real
            for convolve, size in zip(self.filters, _FILTER_WIDTHS, strict=True)
        )
        return self.head(torch.cat([found.amax(-1) for found in maps], -1))


class ContextSelector(BaselineSelector):
    """RoBERTa reads a window with the target in its middle; the target's tokens are averaged into a sigmoid."""

    def __init__(self, settings: BaselineSettings) -> None:
        super().__init__(settings)
        self.tokenizer = load_tokenizer(settings.base)
        encoder = load_base("AutoModel", settings.base, add_pooling_layer=False)
        self.head = nn.Linear(encoder.config.hidden_size, 1)
        self.encoder = adapted(encoder, settings.rank, ["query", "value", "intermediate.dense"])

    def encode(self, example: Labelled) -> list[Row]:
        texts, labels = example
        room, count = self.settings.source_tokens - 1, self.settings.targets
        pieces = [
            [*(ids or [self.tokenizer.unk_token_id])[: room // count - 1], self.tokenizer.sep_token_id]
            for ids in self.tokenizer([f" {text}" for text in texts], add_special_tokens=False).input_ids
        ]
        rows = []
        for first in range(0, len(pieces), count):
            targets = range(first, min(first + count, len(pieces)))
            ids, owners = [self.tokenizer.cls_token_id], [-1]
            for n in _widened(targets, [len(piece) for piece in pieces], room):
                ids += pieces[n]
                owners += [n - first if n in targets else -1] * (len(pieces[n]) - 1) + [-1]
            rows.append(as_row(ids=ids, owners=owners, labels=labels[first : targets.stop]))
        return rows

    def logits(self, batch: Row) -> torch.Tensor:
        real = batch["ids"] != PAD
        ids = batch["ids"].masked_fill(~real, self.tokenizer.pad_token_id)
        states = self.encoder(input_ids=ids, attention_mask=real.long()).last_hidden_state
        members = batch["owners"][:, None] == torch.arange(batch["labels"].shape[1], device=ids.device)[:, None]
        weights = members / members.sum(-1, keepdim=True).clamp(min=1)
        return self.head(weights.to(states.dtype) @ states).squeeze(-1)


def _widened(targets: range, sizes: Sequence[int], room: int) -> range:
    """The targets with as much context as fits, taken from each side in turn."""
    start, stop, refused = targets.start, targets.stop, 0
    room -= sum(sizes[start:stop])
    for backwards in cycle((True, False)):
        n = start - 1 if backwards else stop
        if 0 <= n < len(sizes) and sizes[n] <= room:
            start, stop, room, refused = min(start, n), max(stop, n + 1), room - sizes[n], 0
        elif (refused := refused + 1) == 2:
            break
    return range(start, stop)
