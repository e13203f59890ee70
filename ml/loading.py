"""Base models, the device, and the adapters that sit on them."""

import logging
import os
import random
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import nn

from core.errors import MatchdeskError
from ml.catalogue import WEIGHTS, base_folder, read_card
from ml.kernels import fastest_on

Network = TypeVar("Network", bound=nn.Module)
FUSED_GELU = {"activation_function": "gelu_pytorch_tanh"}  # GPT-2's own function, in one step instead of seven
_CUDA_BATCHES = 16  # times as large as on a CPU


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
    except (RuntimeError, torch.cuda.DeferredCudaCallError) as error:
        problem = "the NVIDIA card cannot be used: " + str(error).strip().partition("\n")[0]
        logging.getLogger(__name__).warning("The CPU runs the models, since %s", problem)
        return problem
    return ""


def cpu_has_bfloat16() -> bool:
    """With these instructions it multiplies about three times as fast as fp32. Without them it is far slower."""
    return bool(torch.cpu._is_avx512_bf16_supported())


@contextmanager
def _compatible(name: str) -> Iterator[None]:
    """The libraries refuse a wrong architecture, or missing files, each in its own way and at length."""
    try:
        yield
    except (OSError, SafetensorError, TypeError, ValueError) as error:
        reason = str(error).partition("\n")[0].rstrip(".")
        raise MatchdeskError(
            f"{name} cannot be the base of this model ({reason}). The tracker takes a GPT-2, the selector a BERT, "
            "DistilBERT or RoBERTa, the reader and the checker a BERT, RoBERTa or DeBERTa, and the rewriter a BART, "
            "each with its weights in model.safetensors."
        ) from error


def load_base(auto_class: str, name: str, **config: Any) -> Any:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    loader = getattr(transformers, auto_class)
    with _compatible(name):
        return loader.from_pretrained(base_folder(name), use_safetensors=True, **{"dtype": torch.float32, **config})


def load_encoder(name: str) -> Any:
    """A BERT, RoBERTa or DeBERTa, without a pooler and without dropout, which is slow on a CPU."""
    undropped = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
    if load_config(name).model_type != "deberta-v2":
        return load_base("AutoModel", name, add_pooling_layer=False, **undropped)
    encoder = load_base("AutoModel", name, dtype="auto", **undropped)
    _compute_in_32_bits(encoder)
    for layer in encoder.encoder.layer:
        layer.attention.self.register_forward_pre_hook(_only_reachable_distances, with_kwargs=True)
    return encoder


class _WideningLinear(nn.Linear):
    def forward(self, input: torch.Tensor) -> torch.Tensor:
        return nn.functional.linear(input, self.weight.float(), self.bias)


def _compute_in_32_bits(encoder: Any) -> None:
    """Matrices that come in 16 bits stay so, mapped from their file, and each is widened only while it is used."""
    vocabulary = encoder.get_input_embeddings()
    vocabulary.register_forward_hook(lambda _module, _ids, rows: rows.float())
    for module in (module for module in encoder.modules() if module is not vocabulary):
        for name, weight in module.named_parameters(recurse=False):
            if isinstance(module, nn.Linear) and name == "weight" and weight.dtype != torch.float32:
                module.__class__ = _WideningLinear
            else:
                weight.data = weight.data.float()


def _only_reachable_distances(attention: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """DeBERTa scores 512 relative positions, where a comment spans few. The result is the same in half the time."""
    table = kwargs["rel_embeddings"]
    middle = len(table) // 2
    reach = attention.pos_ebd_size = min(args[0].shape[1], middle)
    return args, kwargs | {"rel_embeddings": table[middle - reach : middle + reach]}


def load_config(name: str) -> Any:
    from transformers import AutoConfig

    with _compatible(name):
        return AutoConfig.from_pretrained(base_folder(name))


def load_tokenizer(name: str) -> Any:
    from transformers import AutoTokenizer

    with _compatible(name):
        return AutoTokenizer.from_pretrained(base_folder(name), model_max_length=1024)


def with_lora(base: nn.Module, rank: int, targets: list[str] | str) -> Any:
    from peft import LoraConfig, get_peft_model

    config: Any = base.config
    lora = LoraConfig(r=rank, lora_alpha=2 * rank, target_modules=targets, fan_in_fan_out=config.model_type == "gpt2")
    with _compatible(f"A {config.model_type} model"):
        return get_peft_model(base, lora)


def adapter_tensors(model: nn.Module) -> dict[str, torch.Tensor]:
    trained = {name: parameter for name, parameter in model.named_parameters() if parameter.requires_grad}
    return trained | dict(model.named_buffers(recurse=False))


def save_adapter(model: nn.Module, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    trained = {name: tensor.detach().half().cpu().contiguous() for name, tensor in adapter_tensors(model).items()}
    partial = folder / f"{WEIGHTS}.partial"
    save_file(trained, partial)
    partial.chmod(0o644)
    partial.replace(folder / WEIGHTS)


def load_adapter(model: nn.Module, folder: Path) -> None:
    try:
        weights = load_file(folder / WEIGHTS)
    except (OSError, SafetensorError) as error:
        raise MatchdeskError(f"{folder / WEIGHTS} is missing or damaged. Train the model again.") from error
    shapes = {name: tensor.shape for name, tensor in adapter_tensors(model).items()}
    if shapes != {name: tensor.shape for name, tensor in weights.items()}:
        raise MatchdeskError(f"The adapter in {folder} does not fit its base model. Train it again.")
    model.load_state_dict({name: tensor.float() for name, tensor in weights.items()}, strict=False)


def load_trained(
    kind: Callable[[str, int], Network], folder: Path, device: torch.device, merged: bool = True
) -> Network:
    """Ready to run. An adapter that is merged into its base costs no time, but the base cannot then be shared."""
    from peft import PeftModel

    card = read_card(folder)
    network = kind(card["base"], card["rank"])
    load_adapter(network, folder)
    for name, part in list(network.named_children()):
        if merged and isinstance(part, PeftModel):
            setattr(network, name, part.merge_and_unload())
    return network.eval().to(device)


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


def on_device(batch: Mapping[str, torch.Tensor], device: torch.device) -> dict[str, torch.Tensor]:
    return {name: tensor.to(device) for name, tensor in batch.items()}


def rounded(tensor: torch.Tensor, decimals: int = 4) -> list[Any]:
    return list(tensor.cpu().double().round(decimals=decimals).tolist())
