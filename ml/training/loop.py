"""The one training loop."""

import json
import math
import platform
import random
import time
from collections import deque
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs

from core.errors import MatchdeskError
from core.files import write_file
from ml.adapters import load_adapter, save_adapter
from ml.catalogue import CARD, CHECKPOINT, DESIGNS, read_card
from ml.devices import best_device, cpu_has_bfloat16, on_device
from ml.downloading import base_revision
from ml.job import Batch, Job, Settings
from ml.kernels import learning_in_bfloat16
from ml.training.checkpoints import Checkpoints, Position, fingerprint
from ml.training.progress import Supervisor, begin_part, interruptions_held
from ml.training.provenance import source_commit

WARM_UP = 0.05
CHECKPOINT_SECONDS = 300
_LOSSES_AVERAGED = 25


def train(job: Job, settings: Settings, out: Path, start_from: Path | None = None) -> dict[str, Any]:
    """Train, keeping the best or latest epoch's adapter, and return the card. An interruption leaves a checkpoint."""
    supervisor = begin_part()
    if supervisor.part > supervisor.parts_done:
        _Training(job, settings, out, start_from, supervisor).run()
    return read_card(out)


def make_accelerator() -> Accelerator:
    device = best_device()
    # A job may leave some of its weights unused, as the tracker's head does.
    unused = DistributedDataParallelKwargs(find_unused_parameters=True)
    return Accelerator(cpu=device.type == "cpu", mixed_precision=precision(device), kwargs_handlers=[unused])


def precision(device: torch.device) -> str:
    if device.type == "cuda":
        return "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp16"
    return "bf16" if device.type == "cpu" and cpu_has_bfloat16() else "no"


class _Training:
    def __init__(self, job: Job, settings: Settings, out: Path, start_from: Path | None, supervisor: Supervisor):
        self.job, self.settings, self.out, self.supervisor = job, settings, out, supervisor
        earlier = read_card(start_from)["runs"] if start_from else []
        if start_from:
            load_adapter(job.model, start_from)
        self.accelerator = accelerator = make_accelerator()
        self.hardware = _hardware(accelerator)
        rng, workers = random.Random(settings.seed), accelerator.num_processes
        epochs = [list(job.batches(n, random.Random(f"{settings.seed} {n}"))) for n in range(settings.epochs)]
        for batches in epochs:
            rng.shuffle(batches)
        self.epochs = [batches[accelerator.process_index :: workers][: len(batches) // workers] for batches in epochs]
        self.steps = sum(map(len, self.epochs))
        if not self.steps:
            raise MatchdeskError(f"There is too little data to train the {job.stage} on: not one batch a process.")
        self.trained = [parameter for parameter in job.model.parameters() if parameter.requires_grad]
        optimizer = torch.optim.AdamW(self.trained, settings.learning_rate, fused=True)
        self.model, self.optimizer = accelerator.prepare(job.model, optimizer)
        self.checkpoints = Checkpoints(out, job.model, self.optimizer, accelerator)
        start = Position(supervisor.part, fingerprint(chain(*epochs), settings, workers), earlier)
        self.at = self.checkpoints.restore(start) if supervisor.resume else start
        self.budget = 60 * settings.minutes if settings.minutes else math.inf
        self.began = time.monotonic() - self.at.seconds
        self.losses: deque[float] = deque(maxlen=_LOSSES_AVERAGED)

    def run(self) -> None:
        for number in range(self.at.epoch, len(self.epochs) + 1):
            self.at.epoch = number
            self.train_epoch(self.epochs[number - 1][self.at.step - sum(map(len, self.epochs[: number - 1])) :])
            ended = self.accelerator.is_main_process and self.validate_and_keep()
            if self.accelerator.reduce(torch.tensor(float(ended), device=self.accelerator.device), "sum"):
                break
        if self.accelerator.is_main_process:
            self.supervisor.part_finished(self.at.part)
            (self.out / CHECKPOINT).unlink()

    def train_epoch(self, batches: Sequence[Batch]) -> None:
        self.model.train()
        saved_at, stopping = self.at.seconds, False
        narrow = self.accelerator.device.type == "cpu" and self.accelerator.mixed_precision == "bf16"
        with interruptions_held() as interruptions, learning_in_bfloat16(self.job.model) if narrow else nullcontext():
            for batch in batches:
                if stopping or self.at.seconds >= self.budget:
                    break
                # All processes must reach the same decisions, so they share their figures.
                own = [self.take_step(batch), time.monotonic() - self.began, float(len(interruptions))]
                shared = self.accelerator.reduce(torch.tensor(own, device=self.accelerator.device), "mean")
                loss, self.at.seconds, stopping = shared.tolist()
                if not math.isfinite(loss):
                    raise MatchdeskError(f"The loss ran away at step {self.at.step}. Try a lower learning rate.")
                self.report_step(loss)
                if self.at.seconds - saved_at > CHECKPOINT_SECONDS:
                    self.checkpoints.save(self.at)
                    saved_at = self.at.seconds
            self.checkpoints.save(self.at)
        if stopping:  # it was another process that was interrupted
            raise KeyboardInterrupt

    def take_step(self, batch: Batch) -> float:
        self.at.step += 1
        done = max(self.at.step / (self.steps + 1), self.at.seconds / self.budget)
        for group in self.optimizer.param_groups:
            group["lr"] = self.settings.learning_rate * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
        loss = self.model(**on_device(batch, self.accelerator.device))
        self.accelerator.backward(loss)
        self.accelerator.clip_grad_norm_(self.trained, 1.0)
        self.optimizer.step()
        self.optimizer.zero_grad()
        return float(loss.item())

    def report_step(self, loss: float) -> None:
        at = self.at
        self.losses.append(loss)
        left = max(0.0, min(at.seconds / at.step * (self.steps - at.step), self.budget - at.seconds))
        figures = {"step": at.step, "steps": self.steps, "loss": round(sum(self.losses) / len(self.losses), 4)}
        times = {"seconds": round(at.seconds, 1), "seconds_left": round(left, 1)}
        self.report("step", **figures, **times, device=self.hardware)

    def report(self, event: str, **details: Any) -> None:
        if self.accelerator.is_main_process:
            self.supervisor.report({"event": event, "part": self.at.part, "epoch": self.at.epoch, **details})

    def best_point(self) -> dict[str, Any]:
        watched = [point for point in self.at.curve if self.job.watched in point["validation"]]
        return min(watched, key=lambda point: point["validation"][self.job.watched], default=self.at.curve[-1])

    def ended_by(self) -> str | None:
        if self.job.patience and self.at.epoch - self.best_point()["epoch"] >= self.job.patience:
            return "validation"
        return "time" if self.at.seconds >= self.budget else "epochs" if self.at.epoch == len(self.epochs) else None

    def validate_and_keep(self) -> bool:
        """Whether training has ended."""
        job, settings = self.job, self.settings
        job.model.eval()
        with torch.no_grad():
            figures = {name: round(value, 4) for name, value in job.validate().items()}
        loss = round(sum(self.losses) / len(self.losses), 4) if self.losses else None
        self.at.curve.append({"epoch": self.at.epoch, "step": self.at.step, "loss": loss, "validation": figures})
        best = self.best_point()
        run = {
            "data": job.data,
            "data_hash": self.at.fingerprint,
            "commit": source_commit(),
            "settings": asdict(settings),
            "epochs_done": self.at.epoch,
            "minutes": round((time.monotonic() - self.began) / 60, 1),
            "hardware": self.hardware,
            "validation": best["validation"],
            "kept_epoch": best["epoch"],
            "ended_by": self.ended_by(),
            "curve": self.at.curve,
        }
        card: dict[str, Any] = {"stage": job.stage, "base": settings.base, "revision": base_revision(settings.base)}
        card |= {"design": DESIGNS.get(job.stage, 1), "rank": settings.rank, "runs": [*self.at.earlier_runs, run]}
        if best["epoch"] == self.at.epoch:
            save_adapter(job.model, self.out)
        write_file(self.out / CARD, f"{json.dumps(card, indent=2)}\n".encode())
        self.report("epoch", validation=figures)
        return bool(run["ended_by"])


def _hardware(accelerator: Accelerator) -> str:
    count = accelerator.num_processes
    if accelerator.device.type == "cuda":
        return f"{count} x {torch.cuda.get_device_name()}, {accelerator.mixed_precision}"
    one = f"{accelerator.device.type}, {platform.machine()}, {torch.get_num_threads()} threads"
    one += ", bf16" * (accelerator.mixed_precision == "bf16")
    return f"{count} x {one}" if count > 1 else one
