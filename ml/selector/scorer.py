"""The trained selector."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from ml.loading import in_batches, load_trained, on_device, rounded
from ml.selector.network import SelectorNetwork, collate


class Selector:
    def __init__(self, folder: Path, device: torch.device) -> None:
        self._network, self._tokenizer = load_trained(SelectorNetwork, folder, device)
        self._device = device

    def __call__(self, requests: Sequence[str]) -> list[Any]:
        def score(batch: list[int]) -> list[Any]:
            inputs = on_device(collate([requests[i] for i in batch], self._tokenizer), self._device)
            scores = self._network.logits(**inputs).sigmoid()
            return [rounded(row[: json.loads(requests[i])["count"]]) for row, i in zip(scores, batch, strict=True)]

        return in_batches([len(request) // 4 for request in requests], 900, score)
