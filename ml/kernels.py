"""The fastest arithmetic that each device has for running or training a model."""

import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.overrides import TorchFunctionMode

# oneDNN and torch each keep a kernel for 1,024 shapes of batch, which few comments repeat, in over half a gigabyte.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "32")
os.environ.setdefault("LRU_CACHE_CAPACITY", "32")


def fastest_on(device: torch.device) -> AbstractContextManager[Any]:
    """Not for training: oneDNN's product has no gradient."""
    if device.type == "cuda":
        return torch.autocast("cuda", torch.float16)
    wide = torch.backends.cpu.get_cpu_capability() == "AVX512" and torch.backends.mkldnn.is_available()
    return OneDnnProducts() if device.type == "cpu" and wide else nullcontext()


@contextmanager
def learning_in_bfloat16(model: torch.nn.Module) -> Iterator[None]:
    """On a CPU, fused attention is slow to give its gradient, and LoRA widens each input only for it to be narrowed."""
    from peft.helpers import disable_input_dtype_casting

    with sdpa_kernel(SDPBackend.MATH), disable_input_dtype_casting(model):
        yield


class OneDnnProducts(TorchFunctionMode):
    """torch multiplies with MKL, which leaves AMD's AVX-512 unused. oneDNN uses it, in the same 32 bits."""

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: tuple[Any, ...] = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        if not kwargs and func is torch.nn.functional.linear and _suits(args[0]):
            return _product(*args)
        if not kwargs and func is torch.addmm and _suits(args[1]) and args[0].dim() == 1:  # GPT-2's layers
            return _product(args[1], args[2].T, args[0])
        return func(*args, **kwargs or {})


def _suits(rows: torch.Tensor) -> bool:
    return rows.dtype == torch.float32 and rows.dim() > 1 and rows.numel() > 0


def _product(rows: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor | None = None) -> Any:
    return torch.ops.mkldnn._linear_pointwise(rows, weight, bias, "none", [], "")
