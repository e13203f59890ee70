"""An encoder reads a brief and a sentence together, and says whether the sentence may be printed."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import nn

from ml.adapters import with_lora
from ml.batching import padded
from ml.loading import load_encoder

MAX_TOKENS = 384


def encode(pairs: Sequence[Sequence[str]], tokenizer: Any) -> list[tuple[list[int], int]]:
    """The tokens of each source with its sentence, and where the sentence begins."""
    sources, sentences = ([f" {pair[part]}" for pair in pairs] for part in (0, 1))
    tokens = tokenizer(sources, sentences, truncation="longest_first", max_length=MAX_TOKENS)
    return [(ids, len(ids) - 1 - tokens.sequence_ids(n).count(1)) for n, ids in enumerate(tokens.input_ids)]


def collate(rows: Sequence[tuple[list[int], int]]) -> dict[str, torch.Tensor]:
    return {
        "ids": padded([ids for ids, _ in rows], 0),
        "attention": padded([[1] * len(ids) for ids, _ in rows], 0),
        "told": padded([[0] * start + [1] * (len(ids) - start) for ids, start in rows], 0).bool(),
    }


class CheckerNetwork(nn.Module):
    def __init__(self, base: str, rank: int) -> None:
        super().__init__()
        encoder = load_encoder(base)
        self.encoder = with_lora(encoder, rank, "all-linear")
        self.whole, self.words = nn.Linear(encoder.config.hidden_size, 1), nn.Linear(encoder.config.hidden_size, 1)
        nn.init.constant_(self.words.bias, -3.5)
        for head in (self.whole, self.words):  # or their first gradients would undo what the base knows
            nn.init.zeros_(head.weight)

    def _faults(self, ids: torch.Tensor, attention: torch.Tensor, told: torch.Tensor) -> tuple[torch.Tensor, ...]:
        states = self.encoder(input_ids=ids, attention_mask=attention).last_hidden_state
        words = self.words(states)[..., 0].float().masked_fill(~told, -1e4)
        # One bad word spoils a sentence.
        return self.whole(states[:, 0])[:, 0].float() + words.logsumexp(1), words

    def support(self, **inputs: torch.Tensor) -> torch.Tensor:
        return (-self._faults(**inputs)[0]).sigmoid()

    def forward(self, faulty: torch.Tensor, marks: torch.Tensor, **inputs: torch.Tensor) -> torch.Tensor:
        """`marks` say which words are at fault; below zero is unknown."""
        whole, words = self._faults(**inputs)
        binary = nn.functional.binary_cross_entropy_with_logits
        by_word = (binary(words, marks.clamp(min=0), reduction="none") * (marks >= 0)).sum()
        return (binary(whole, faulty, reduction="sum") + 0.15 * by_word) / 16
