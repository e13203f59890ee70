"""BERTScore F1 between sentences, with each sentence embedded once. A test holds it equal to the bert-score package."""

from collections.abc import Sequence

import torch

from core.report.requests import SimilarityRequest
from ml.batching import in_batches
from ml.catalogue import SIMILARITY_BASE
from ml.devices import on_device
from ml.loading import load_base, load_tokenizer

LAYER = 5  # the one that bert-score's authors found best for this model
_REMEMBERED = 600


class Similarity:
    def __init__(self, device: torch.device) -> None:
        self._model = load_base("AutoModel", SIMILARITY_BASE, n_layers=LAYER).eval().to(device)
        self._tokenizer = load_tokenizer(SIMILARITY_BASE)
        self._embeddings: dict[str, torch.Tensor] = {}

    def __call__(self, requests: Sequence[SimilarityRequest]) -> list[float]:
        pairs = [(request.first, request.second) for request in requests]
        if len(self._embeddings) > _REMEMBERED:
            self._embeddings.clear()
        new = sorted({text for pair in pairs for text in pair} - self._embeddings.keys())

        def embed(batch: list[int]) -> list[torch.Tensor]:
            tokens = self._tokenizer(
                [new[i] for i in batch], padding=True, truncation=True, max_length=512, return_tensors="pt"
            )
            inputs = on_device({name: tokens[name] for name in ("input_ids", "attention_mask")}, self._model.device)
            states = torch.nn.functional.normalize(self._model(**inputs).last_hidden_state.float(), dim=-1).cpu()
            return [row[: int(mask.sum())].clone() for row, mask in zip(states, tokens["attention_mask"], strict=True)]

        self._embeddings.update(zip(new, in_batches([len(text) // 4 for text in new], 500, embed), strict=True))
        return [self._f1(self._embeddings[first], self._embeddings[second]) for first, second in pairs]

    @staticmethod
    def _f1(first: torch.Tensor, second: torch.Tensor) -> float:
        if min(len(first), len(second)) <= 2:
            return 0.0
        cosines = first @ second.T
        # The start and end tokens may be matched, but do not themselves count.
        precision, recall = float(cosines.amax(1)[1:-1].mean()), float(cosines.amax(0)[1:-1].mean())
        return round(2 * precision * recall / (precision + recall), 4)
