"""The trained weights that sit on a base model."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import nn

from core.errors import MatchdeskError
from ml.catalogue import WEIGHTS, read_card
from ml.loading import compatible

Network = TypeVar("Network", bound=nn.Module)


def with_lora(base: nn.Module, rank: int, targets: list[str] | str) -> Any:
    from peft import LoraConfig, get_peft_model

    config: Any = base.config
    lora = LoraConfig(r=rank, lora_alpha=2 * rank, target_modules=targets, fan_in_fan_out=config.model_type == "gpt2")
    with compatible(f"A {config.model_type} model"):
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
