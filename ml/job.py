"""What a model's package hands to the training loop."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch
from torch import nn

Batch = dict[str, torch.Tensor]


@dataclass(frozen=True)
class Settings:
    base: str
    epochs: int
    learning_rate: float
    rank: int = 16
    batch_tokens: int = 640
    seed: int = 0
    continued: bool = False  # from a trained adapter
    limit: int | None = None  # examples an epoch, for a quick trial
    minutes: float | None = None  # training ends with the last epoch or after this long, whichever comes first


@dataclass(frozen=True)
class Job:
    """What a stage hands to the loop. The model's forward takes a batch and returns the loss."""

    stage: str
    model: nn.Module
    batches: Callable[[int, random.Random], Sequence[Batch]]  # those of one epoch
    validate: Callable[[], dict[str, float]]
    data: str  # in words, for the card
    watched: str | None = None  # a validation figure: the epoch where it is lowest is kept, instead of the last
    patience: int | None = None  # training ends after this many epochs without a new lowest
