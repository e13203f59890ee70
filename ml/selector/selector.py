"""The trained selector."""

from collections.abc import Sequence
from pathlib import Path

import torch

from core.selection import SelectorRequest
from ml.adapters import load_trained
from ml.batching import in_batches, rounded
from ml.catalogue import read_card
from ml.devices import on_device
from ml.selector.network import SelectorNetwork, collate
from ml.sharing import shared_tokenizer


class Selector:
    def __init__(self, folder: Path, device: torch.device) -> None:
        self._network = load_trained(SelectorNetwork, folder, device)
        self._tokenizer = shared_tokenizer(read_card(folder)["base"])
        self._device = device

    def __call__(self, requests: Sequence[SelectorRequest]) -> list[list[float]]:
        def score(batch: list[int]) -> list[list[float]]:
            inputs = on_device(collate([requests[i] for i in batch], self._tokenizer), self._device)
            scores = self._network.logits(**inputs).sigmoid()
            return [rounded(row[: requests[i].count]) for row, i in zip(scores, batch, strict=True)]

        return in_batches([len(request.serialised) // 4 for request in requests], 900, score)
