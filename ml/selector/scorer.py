"""The trained selector."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from ml.catalogue import read_card
from ml.loading import in_batches, load_adapter, load_tokenizer, on_device, rounded
from ml.selector.network import SelectorNetwork, collate


class Selector:
    def __init__(self, folder: Path, device: torch.device) -> None:
        card = read_card(folder)
        network = SelectorNetwork(card["base"], card["rank"])
        load_adapter(network, folder)
        network.encoder = network.encoder.merge_and_unload()
        self._network, self._device = network.eval().to(device), device
        self._tokenizer = load_tokenizer(card["base"])

    def __call__(self, requests: Sequence[str]) -> list[Any]:
        def score(batch: list[int]) -> list[Any]:
            inputs = on_device(collate([requests[i] for i in batch], self._tokenizer), self._device)
            scores = self._network.logits(**inputs).sigmoid()
            return [rounded(row[: json.loads(requests[i])["count"]]) for row, i in zip(scores, batch, strict=True)]

        return in_batches([len(request) // 4 for request in requests], 900, score)
