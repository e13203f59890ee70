"""What all the baselines' networks share, so that one job can train any of them."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import nn

from ml.adapters import with_lora
from ml.batching import in_batches, length_batches
from ml.devices import on_device
from ml.research.baselines.settings import BaselineSettings

Row = dict[str, torch.Tensor]  # one encoded example, or a batch of them
PAD = -100  # fills every tensor of a batch; it is also the label that torch's losses ignore


class Network(nn.Module):
    """`forward` takes a batch of rows and returns the loss."""

    def __init__(self, settings: BaselineSettings) -> None:
        super().__init__()
        self.settings = settings

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def encode(self, example: Any) -> list[Row]:
        raise NotImplementedError

    def for_epoch(self, rows: list[Row], _epoch: int) -> list[Row]:
        return rows

    def answer(self, rows: Sequence[Row], work: Callable[[Row], list[Any]]) -> list[Any]:
        """Run `work` on batches of the rows, and return an answer for each."""
        return in_batches(
            _lengths(rows), 1500, lambda batch: work(on_device(collate([rows[n] for n in batch]), self.device))
        )


def as_row(**lists: Sequence[int]) -> Row:
    return {name: torch.tensor(values, dtype=torch.long) for name, values in lists.items()}


def collate(rows: Sequence[Row]) -> Row:
    return {name: nn.utils.rnn.pad_sequence([row[name] for row in rows], True, PAD) for name in rows[0]}


def _lengths(rows: Sequence[Row]) -> list[int]:
    return [max(map(len, row.values())) for row in rows]


def batched(rows: Sequence[Row], settings: BaselineSettings) -> list[Row]:
    """Rows of like length together."""
    lengths = _lengths(rows)
    if size := settings.batch_size:
        order = sorted(range(len(rows)), key=lengths.__getitem__)
        groups = [order[start : start + size] for start in range(0, len(order), size)]
    else:
        groups = length_batches(lengths, settings.batch_tokens)
    return [collate([rows[n] for n in group]) for group in groups]


def adapted(model: nn.Module, rank: int, targets: list[str]) -> Any:
    return with_lora(model, rank, targets) if rank else model
