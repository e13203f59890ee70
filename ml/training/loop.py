"""The one training loop."""

import json
import platform
import random
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator
from torch import nn

from ml.catalogue import CARD, read_card
from ml.loading import load_adapter, save_adapter

Batch = dict[str, torch.Tensor]
WARM_UP = 0.05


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


def train(job: Job, settings: Settings, out: Path, start_from: Path | None = None) -> dict[str, Any]:
    """Train, keeping the adapter after every epoch, and return the card."""
    earlier = read_card(start_from)["runs"] if start_from else []
    if start_from:
        load_adapter(job.model, start_from)
    accelerator = Accelerator(mixed_precision="fp16" if torch.cuda.is_available() else "no")
    rng = random.Random(settings.seed)
    epochs = [list(job.batches(epoch, rng)) for epoch in range(settings.epochs)]
    trained = [parameter for parameter in job.model.parameters() if parameter.requires_grad]
    model, optimizer = accelerator.prepare(job.model, torch.optim.AdamW(trained, settings.learning_rate))
    workers = accelerator.num_processes
    steps = sum(len(batches) // workers for batches in epochs)
    began, step, losses = time.monotonic(), 0, []
    card: dict[str, Any] = {}
    spent = 0.0  # share of the time budget
    for number, batches in enumerate(epochs, 1):
        model.train()
        rng.shuffle(batches)
        for batch in batches[accelerator.process_index :: workers][: len(batches) // workers]:
            step += 1
            for group in optimizer.param_groups:
                done = max(step / (steps + 1), spent)
                group["lr"] = settings.learning_rate * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
            loss = model(**{name: tensor.to(accelerator.device) for name, tensor in batch.items()})
            accelerator.backward(loss)
            accelerator.clip_grad_norm_(trained, 1.0)
            optimizer.step()
            optimizer.zero_grad()
            losses.append(loss.item())
            if step % 25 == 0 and accelerator.is_main_process:
                left = (time.monotonic() - began) / step * (steps - step) / 60
                print(f"step {step}/{steps}  loss {sum(losses[-25:]) / 25:.3f}  {left:.0f} min left", file=sys.stderr)
            if settings.minutes:
                mine = torch.tensor((time.monotonic() - began) / 60 / settings.minutes, device=accelerator.device)
                if (spent := accelerator.reduce(mine, "mean").item()) >= 1:
                    break
        if accelerator.is_main_process:
            job.model.eval()
            with torch.no_grad():
                figures = job.validate()
            run = {
                "data": job.data,
                "settings": asdict(settings),
                "epochs_done": number,
                "minutes": round((time.monotonic() - began) / 60, 1),
                "hardware": _hardware(accelerator),
                "validation": {name: round(value, 4) for name, value in figures.items()},
            }
            card = {"stage": job.stage, "base": settings.base, "rank": settings.rank, "runs": [*earlier, run]}
            save_adapter(job.model, out)
            (out / CARD).write_text(json.dumps(card, indent=2) + "\n", encoding="utf-8")
            print(f"epoch {number}: {run['validation']}", file=sys.stderr)
        accelerator.wait_for_everyone()
        if spent >= 1:
            break
    return card


def _hardware(accelerator: Accelerator) -> str:
    if accelerator.device.type == "cuda":
        return f"{accelerator.num_processes} x {torch.cuda.get_device_name()}"
    return f"{accelerator.device.type}, {platform.machine()}, {torch.get_num_threads()} threads"
