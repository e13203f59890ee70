"""SmolLM3 as an 8-bit CTranslate2 model, a matrix at a time. CTranslate2's own converter holds it all: 10 GB."""

import json
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import Activation, TransformerDecoderModelSpec
from ctranslate2.specs.model_spec import NumpyVariable, Variable
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer

from core.errors import MatchdeskError

_LARGEST_WEIGHT = 63  # processors without VNNI add pairs of products in 16 bits, which 127 would overflow
_ROWS_AT_ONCE = 4096


class _Source:
    """Opens a file for each read, since what an open file has mapped counts as memory in use."""

    def __init__(self, folder: Path) -> None:
        self._files: dict[str, Path] = {}
        self.shapes: dict[str, list[int]] = {}
        for path in folder.glob("*.safetensors"):
            with safe_open(path, "pt") as file:
                for name in file.keys():  # noqa: SIM118
                    self._files[name], self.shapes[name] = path, file.get_slice(name).get_shape()

    def rows(self, name: str) -> Iterator[np.ndarray]:
        for start in range(0, self.shapes[name][0], _ROWS_AT_ONCE):
            with safe_open(self._files[name], "pt") as file:
                yield file.get_slice(name)[start : start + _ROWS_AT_ONCE].float().clone().numpy()

    def whole(self, name: str) -> np.ndarray:
        return np.concatenate(list(self.rows(name)))


class _Matrix(Variable):
    """Read and quantised only as it is written. That fills in its scales, which are written after it."""

    dtype = "int8"

    def __init__(self, source: _Source, names: list[str], written: Callable[[int], None]) -> None:
        self._source, self._names, self._written = source, names, written
        self.scales = np.zeros(self.shape[0], np.float32)

    @property
    def shape(self) -> list[int]:
        shapes = [self._source.shapes[name] for name in self._names]
        return [sum(rows for rows, _ in shapes), shapes[0][1]]

    def num_bytes(self) -> int:
        return self.shape[0] * self.shape[1]

    def numpy(self) -> np.ndarray:
        matrix, start = np.empty(self.shape, np.int8), 0
        for rows in (rows for name in self._names for rows in self._source.rows(name)):
            largest = np.maximum(rows.max(axis=1), -rows.min(axis=1))
            self.scales[start : start + len(rows)] = scales = _LARGEST_WEIGHT / np.maximum(largest, 1e-30)
            rows *= scales[:, None]
            matrix[start : start + len(rows)] = np.rint(rows, out=rows)
            start += len(rows)
        return matrix

    def to_bytes(self) -> memoryview:
        matrix = self.numpy()
        self._written(matrix.nbytes)
        return matrix.data

    def _to(self, dtype: str) -> Variable:
        raise TypeError("A quantised matrix keeps its type.")

    def _equal(self, other: Variable) -> bool:
        return self is other


def convert(folder: Path, target: Path, progress: Callable[[str, int, int], None]) -> Path:
    try:
        spec = _specification(folder, progress)
    except (KeyError, ValueError, SafetensorError) as error:
        raise MatchdeskError(f"{folder} does not hold the whole of SmolLM3. Delete it and try again.") from error
    spec.save(str(target))
    shutil.copyfile(folder / "tokenizer.json", target / "tokenizer.json")
    return target


def _specification(folder: Path, progress: Callable[[str, int, int], None]) -> Any:
    config, source = json.loads((folder / "config.json").read_bytes()), _Source(folder)
    done, total = 0, sum(shape[0] * shape[1] for shape in source.shapes.values() if len(shape) == 2)

    def written(count: int) -> None:
        nonlocal done
        done += count
        progress("Converting", done, total)

    def fill(linear: Any, *names: str) -> None:
        linear.weight = _Matrix(source, [f"model.{name}.weight" for name in names], written)
        linear.weight_scale = NumpyVariable(linear.weight.scales)

    spec = TransformerDecoderModelSpec.from_config(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        num_heads_kv=config["num_key_value_heads"],
        activation=Activation.SWISH,
        ffn_glu=True,
        rms_norm=True,
        rotary_dim=0,  # the whole of each head
        rotary_interleave=False,
        rotary_base=(config.get("rope_parameters") or config)["rope_theta"],
    )
    decoder = spec.decoder
    decoder.scale_embeddings = False
    decoder.layer_norm.gamma = source.whole("model.norm.weight")
    fill(decoder.embeddings, "embed_tokens")
    decoder.projection.weight = decoder.embeddings.weight
    for number, (layer, rotates) in enumerate(zip(decoder.layer, config["no_rope_layers"], strict=True)):
        name, attention = f"layers.{number}", layer.self_attention
        attention.layer_norm.gamma = source.whole(f"model.{name}.input_layernorm.weight")
        layer.ffn.layer_norm.gamma = source.whole(f"model.{name}.post_attention_layernorm.weight")
        fill(attention.linear[0], *(f"{name}.self_attn.{part}_proj" for part in "qkv"))
        fill(attention.linear[1], f"{name}.self_attn.o_proj")
        fill(layer.ffn.linear_0, f"{name}.mlp.gate_proj")
        fill(layer.ffn.linear_0_noact, f"{name}.mlp.up_proj")
        fill(layer.ffn.linear_1, f"{name}.mlp.down_proj")
        if not rotates:
            del attention.rotary_dim

    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokens = [tokenizer.id_to_token(number) or f"<unused {number}>" for number in range(config["vocab_size"])]
    spec.register_vocabulary(tokens)
    spec.config.bos_token, spec.config.eos_token = tokens[config["bos_token_id"]], tokens[config["eos_token_id"]]
    spec.config.unk_token, spec.config.layer_norm_epsilon = "", config["rms_norm_eps"]
    spec.validate()
    # The output layer is the embeddings. A name in place of a value makes CTranslate2 share them.
    decoder.projection.weight = "decoder/embeddings/weight"
    decoder.projection.weight_scale = "decoder/embeddings/weight_scale"
    return spec
