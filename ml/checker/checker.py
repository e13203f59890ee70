"""The trained checker."""

from collections.abc import Sequence
from pathlib import Path

import torch

from core.report.requests import CheckerRequest
from ml.adapters import load_trained
from ml.batching import in_batches, rounded
from ml.catalogue import read_card
from ml.checker.network import CheckerNetwork, collate, encode
from ml.devices import on_device
from ml.sharing import shared_tokenizer


class Checker:
    def __init__(self, folder: Path, device: torch.device) -> None:
        self._network = load_trained(CheckerNetwork, folder, device, merged=False)
        self._tokenizer = shared_tokenizer(read_card(folder)["base"])
        self._device = device

    def __call__(self, requests: Sequence[CheckerRequest]) -> list[float]:
        rows = encode([(request.source, request.sentence) for request in requests], self._tokenizer)

        def judge(batch: list[int]) -> list[float]:
            return rounded(self._network.support(**on_device(collate([rows[i] for i in batch]), self._device)), 3)

        return in_batches([len(ids) for ids, _ in rows], 900, judge)
