"""The trained tracker."""

from collections.abc import Sequence
from pathlib import Path

import torch

from core.reading.requests import TrackerAnswer, TrackerRequest
from ml.loading import in_batches, load_trained, on_device, rounded
from ml.tracker.network import TrackerNetwork, collate, encode


class Tracker:
    def __init__(self, folder: Path, device: torch.device) -> None:
        self._network, self._tokenizer = load_trained(TrackerNetwork, folder, device)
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
