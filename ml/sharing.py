"""What two models with the same base hold only once."""

import threading
from functools import cache
from pathlib import Path
from typing import Any

import torch
from torch import nn

from ml.downloading import base_folder
from ml.loading import load_tokenizer

_weights: dict[tuple[Path, torch.device, str], torch.Tensor] = {}


class _Tokenizer:
    """A call changes the tokenizer's settings, and the models run on two threads."""

    def __init__(self, tokenizer: Any) -> None:
        self._tokenizer, self._turn = tokenizer, threading.Lock()

    def __call__(self, *texts: Any, **options: Any) -> Any:
        with self._turn:
            return self._tokenizer(*texts, **options)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._tokenizer, name)


@cache
def _tokenizer_in(folder: Path) -> _Tokenizer:
    return _Tokenizer(load_tokenizer(str(folder)))


def shared_tokenizer(base: str) -> Any:
    return _tokenizer_in(base_folder(base))


def share_weights(model: nn.Module, base: str) -> None:
    """For a model that will never change its base's weights: not by training, nor by merging an adapter."""
    folder = base_folder(base)
    for name, weight in model.named_parameters():
        if "lora_" not in name:
            key = folder, weight.device, name.replace(".base_layer", "")
            weight.data = _weights.setdefault(key, weight.data)
