"""The trained checker."""

from collections.abc import Sequence
from pathlib import Path

import torch

from core.report.requests import CheckerRequest
from ml.checker.network import CheckerNetwork, collate, encode
from ml.loading import in_batches, load_trained, on_device, rounded


class Checker:
    def __init__(self, folder: Path, device: torch.device) -> None:
        self._network, self._tokenizer = load_trained(CheckerNetwork, folder, device)
        self._device = device

    def __call__(self, requests: Sequence[CheckerRequest]) -> list[float]:
        rows = encode([(request.source, request.sentence) for request in requests], self._tokenizer)

        def judge(batch: list[int]) -> list[float]:
            return rounded(self._network.support(**on_device(collate([rows[i] for i in batch]), self._device)), 3)

        return in_batches([len(ids) for ids, _ in rows], 900, judge)
