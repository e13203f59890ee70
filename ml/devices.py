"""Which device runs the models."""

import logging
import os
from collections.abc import Mapping
from functools import cache

import torch

_MODELS_BYTES = 2.5e9


def best_device() -> torch.device:
    if chosen := os.environ.get("MATCHDESK_DEVICE"):
        return torch.device(chosen)
    if torch.cuda.is_available() and not cuda_problem():
        return torch.device("cuda")
    return torch.device("mps" if torch.backends.mps.is_available() else "cpu")


@cache
def cuda_problem() -> str:
    """A card older than this build of torch says that it is available, and fails at its first sum."""
    try:
        square = torch.ones(2, 2, device="cuda")
        (square @ square).sum().item()
        if (free := torch.cuda.mem_get_info()[0]) < _MODELS_BYTES:  # a small card, or one that a model server holds
            raise RuntimeError(f"only {free / 1e9:.1f} GB of its memory is free")
    except (RuntimeError, torch.cuda.DeferredCudaCallError) as error:
        problem = "the NVIDIA card cannot be used: " + str(error).strip().partition("\n")[0]
        logging.getLogger(__name__).warning("The CPU runs the models, since %s", problem)
        return problem
    return ""


def cpu_has_bfloat16() -> bool:
    """With these instructions it multiplies about three times as fast as fp32. Without them it is far slower."""
    return bool(torch.cpu._is_avx512_bf16_supported())


def on_device(batch: Mapping[str, torch.Tensor], device: torch.device) -> dict[str, torch.Tensor]:
    return {name: tensor.to(device) for name, tensor in batch.items()}
