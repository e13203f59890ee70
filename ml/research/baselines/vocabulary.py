"""Whole words, or Chinese characters, for the networks that have no base model."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import torch
from safetensors import safe_open

from core.text import HAN
from ml.catalogue import WEIGHTS
from ml.research.baselines.network import Network
from ml.research.baselines.settings import BaselineSettings

UNKNOWN, START, END = range(3)
_RESERVED = ("<unknown>", "<start>", "<end>")
_TOKEN = re.compile(rf"[^\W{HAN}]+(?:[-+'’][^\W{HAN}]+)*|\S")
_WIDE = rf"{HAN}\u3000-\u303f\uff00-\uffef"
_NO_SPACE = re.compile(rf" (?=[.,;:!?)%'’”{_WIDE}])|(?<=[(“{_WIDE}]) ")


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text)


def joined(words: Iterable[str]) -> str:
    return _NO_SPACE.sub("", " ".join(words))


def commonest(texts: Iterable[str], size: int) -> list[str]:
    """Words of one text alone stay unknown, which is how a pointer learns to copy."""
    counts = Counter(word for text in texts for word in dict.fromkeys(tokens(text)))
    return [*_RESERVED, *(word for word, count in counts.most_common(size) if count > 1)]


def saved_words(folder: Path) -> list[str]:
    with safe_open(folder / WEIGHTS, "pt") as weights:
        return bytes(weights.get_tensor("spelling").int().tolist()).decode().split()


class WordNetwork(Network):
    def __init__(self, settings: BaselineSettings, words: Sequence[str]) -> None:
        super().__init__(settings)
        self.words = list(words)
        self.numbers = {word: number for number, word in enumerate(words)}
        self.embedding = torch.nn.Embedding(len(words), settings.width)
        # The words are saved among the weights, as bytes, so the two can never be out of step.
        self.register_buffer("spelling", torch.tensor(list(" ".join(words).encode()), dtype=torch.uint8))

    def embed(self, ids: torch.Tensor) -> torch.Tensor:
        return self.embedding(ids.masked_fill((ids < 0) | (ids >= len(self.words)), UNKNOWN))
