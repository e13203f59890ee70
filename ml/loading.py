"""Loading base models and their tokenizers."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from safetensors import SafetensorError
from torch import nn

from core.errors import MatchdeskError
from ml.downloading import base_folder

FUSED_GELU = {"activation_function": "gelu_pytorch_tanh"}  # GPT-2's own function, in one step instead of seven


@contextmanager
def compatible(name: str) -> Iterator[None]:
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
    with compatible(name):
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
        narrowed = torch.is_autocast_enabled(input.device.type)  # it would only be narrowed again
        weight = self.weight.to(torch.get_autocast_dtype(input.device.type) if narrowed else torch.float32)
        return nn.functional.linear(input, weight, self.bias)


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

    with compatible(name):
        return AutoConfig.from_pretrained(base_folder(name))


def load_tokenizer(name: str) -> Any:
    from transformers import AutoTokenizer

    with compatible(name):
        return AutoTokenizer.from_pretrained(base_folder(name), model_max_length=1024)
