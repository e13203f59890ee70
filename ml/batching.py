"""Rows of like length, run together."""

import random
from collections.abc import Callable
from typing import Any

import torch

from ml.devices import best_device
from ml.kernels import fastest_on

_CUDA_BATCHES = 16  # times as large as on a CPU


def padded(rows: list[list[int]], fill: int) -> torch.Tensor:
    width = max(map(len, rows))
    return torch.tensor([row + [fill] * (width - len(row)) for row in rows])


def length_batches(lengths: list[int], tokens: int) -> list[list[int]]:
    """Indexes grouped by length, so that little of a batch is padding."""
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batches and (len(batches[-1]) + 1) * lengths[index] <= tokens:
            batches[-1].append(index)
        else:
            batches.append([index])
    return batches


def mixed_batches(lengths: list[int], tokens: int, rng: random.Random) -> list[list[int]]:
    """For training: noise in the lengths mixes the short invented examples with the long real ones."""
    return length_batches([int(length * rng.uniform(1, 1.3)) + 3 for length in lengths], tokens)


def in_batches(lengths: list[int], tokens: int, work: Callable[[list[int]], list[Any]]) -> list[Any]:
    """Run `work` on batches of indexes of like length, and return its answers in the original order."""
    answers: dict[int, Any] = {}
    device = best_device()
    with torch.inference_mode(), fastest_on(device):
        for batch in length_batches(lengths, tokens * (_CUDA_BATCHES if device.type == "cuda" else 1)):
            answers.update(zip(batch, work(batch), strict=True))
    return [answers[index] for index in range(len(lengths))]


def rounded(tensor: torch.Tensor, decimals: int = 4) -> list[Any]:
    return list(tensor.cpu().double().round(decimals=decimals).tolist())
