"""The trained tracker."""

from collections.abc import Sequence
from pathlib import Path

import torch

from core.reading.requests import TrackerAnswer, TrackerRequest
from ml.adapters import load_trained
from ml.batching import in_batches, rounded
from ml.catalogue import read_card
from ml.devices import on_device
from ml.sharing import share_weights, shared_tokenizer
from ml.tracker.network import TrackerNetwork, collate, encode


class Tracker:
    def __init__(self, folder: Path, device: torch.device) -> None:
        base = read_card(folder)["base"]
        self._network = load_trained(TrackerNetwork, folder, device, merged=False)
        self._tokenizer = shared_tokenizer(base)
        share_weights(self._network.gpt.get_base_model(), base)  # with the measure of fluency
        self._device = device

    def __call__(self, requests: Sequence[TrackerRequest]) -> list[TrackerAnswer]:
        rows = encode([request.question for request in requests], self._tokenizer)

        def read(batch: list[int]) -> list[TrackerAnswer]:
            flags, roles = self._network.logits(**on_device(collate([rows[i] for i in batch]), self._device))
            return [
                {"flags": rounded(flags[n].sigmoid()), "slots": rounded(roles[n, : rows[i].slot_count].sigmoid())}
                for n, i in enumerate(batch)
            ]

        return in_batches([len(row.ids) for row in rows], 600, read)
