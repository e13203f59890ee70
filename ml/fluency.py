"""Perplexity under GPT-2, without the tracker's adapter."""

from collections.abc import Sequence

import torch

from core.report.requests import FluencyRequest
from ml.batching import in_batches, padded, rounded
from ml.catalogue import FLUENCY_BASE
from ml.loading import FUSED_GELU, load_base
from ml.sharing import share_weights, shared_tokenizer


class Perplexity:
    def __init__(self, device: torch.device) -> None:
        self._model = load_base("AutoModelForCausalLM", FLUENCY_BASE, **FUSED_GELU).eval().to(device)
        self._tokenizer = shared_tokenizer(FLUENCY_BASE)
        share_weights(self._model.base_model, FLUENCY_BASE)

    def __call__(self, requests: Sequence[FluencyRequest]) -> list[float]:
        texts = [f" {request.sentence}" for request in requests]
        start = self._tokenizer.eos_token_id
        rows = [[start, *ids] for ids in self._tokenizer(texts, truncation=True).input_ids]

        def measure(batch: list[int]) -> list[float]:
            ids = padded([rows[i] for i in batch], -100).to(self._model.device)
            logits = self._model(ids[:, :-1].clamp(min=0), use_cache=False).logits
            losses = torch.nn.functional.cross_entropy(logits.flatten(0, 1), ids[:, 1:].flatten(), reduction="none")
            return rounded((losses.view(len(batch), -1).sum(1) / (ids[:, 1:] >= 0).sum(1)).exp())

        return in_batches([len(row) for row in rows], 160, measure)
