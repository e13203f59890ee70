"""All that a run needs to go on as if it had never stopped: one safetensors file, with JSON in its header."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import nn

from core.errors import MatchdeskError
from ml.adapters import adapter_tensors
from ml.catalogue import CHECKPOINT


@dataclass
class Position:
    part: int
    fingerprint: str
    earlier_runs: list[dict[str, Any]]  # of the card, which the run may since have written over
    epoch: int = 1
    step: int = 0
    seconds: float = 0.0
    curve: list[dict[str, Any]] = field(default_factory=list)  # a point for each validated epoch


def fingerprint(batches: Iterable[Mapping[str, torch.Tensor]], *conditions: object) -> str:
    digest = hashlib.sha256(repr(conditions).encode())
    for batch in batches:
        for tensor in batch.values():
            digest.update(tensor.cpu().numpy().tobytes())
    return digest.hexdigest()[:16]


@dataclass(frozen=True)
class Checkpoints:
    folder: Path
    model: nn.Module
    optimizer: torch.optim.Optimizer
    accelerator: Accelerator

    def save(self, position: Position) -> None:
        """Every process must call it, since each has random numbers of its own."""
        accelerator, device = self.accelerator, self.accelerator.device
        luck = {"cpu": torch.get_rng_state()}
        if device.type != "cpu":
            luck[device.type] = torch.get_device_module(device).get_rng_state()
        tensors = {f"random/{kind}": accelerator.gather(state[None].to(device)) for kind, state in luck.items()}
        if accelerator.is_main_process:
            tensors |= {f"model/{name}": tensor for name, tensor in adapter_tensors(self.model).items()}
            for number, moments in self.optimizer.state_dict()["state"].items():
                tensors |= {f"optimizer/{number}/{name}": tensor for name, tensor in moments.items()}
            scaler = accelerator.scaler.state_dict() if accelerator.scaler else {}
            header = {"position": json.dumps(asdict(position)), "scaler": json.dumps(scaler)}
            self.folder.mkdir(parents=True, exist_ok=True)
            partial = self.folder / f"{CHECKPOINT}.partial"
            save_file({name: t.detach().cpu().contiguous() for name, t in tensors.items()}, partial, header)
            partial.replace(self.folder / CHECKPOINT)
        accelerator.wait_for_everyone()

    def restore(self, start: Position) -> Position:
        """Where the run had come to, or `start` if this part of it has no checkpoint."""
        path, accelerator = self.folder / CHECKPOINT, self.accelerator
        if not path.is_file():
            return start
        try:
            with safe_open(path, "pt") as file:
                header, tensors = file.metadata(), file.get_tensors()
            position = Position(**json.loads(header["position"]))
        except (SafetensorError, KeyError, TypeError, ValueError) as error:
            raise MatchdeskError(f"The checkpoint {path} is damaged. Start the training again.") from error
        if position.part != start.part:
            return start
        if position.fingerprint != start.fingerprint:
            raise MatchdeskError(
                f"The training data, the settings or the number of processes has changed since {path} was saved. "
                "Put them back as they were, or start the training again."
            )
        weights: dict[str, torch.Tensor] = {}
        moments: dict[int, dict[str, torch.Tensor]] = {}
        for key, tensor in tensors.items():
            kind, name = key.split("/", 1)
            if kind == "model":
                weights[name] = tensor
            elif kind == "optimizer":
                number, name = name.split("/")
                moments.setdefault(int(number), {})[name] = tensor.clone()
            elif name == "cpu":
                torch.set_rng_state(tensor[accelerator.process_index].clone())
            elif name == accelerator.device.type:
                torch.get_device_module(name).set_rng_state(tensor[accelerator.process_index].clone())
        self.model.load_state_dict(weights, strict=False)
        self.optimizer.load_state_dict({**self.optimizer.state_dict(), "state": moments})
        if accelerator.scaler and (scaler := json.loads(header["scaler"])):
            accelerator.scaler.load_state_dict(scaler)
        return position
