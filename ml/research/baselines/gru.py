"""SOCCER's classifier: frozen BERT embeddings of a match's paragraphs, a GRU over them, and two layers."""

from collections.abc import Sequence

import torch
from torch import nn

from ml.loading import load_base, load_tokenizer
from ml.research.baselines.network import PAD, Network, Row, as_row
from ml.research.baselines.settings import BaselineSettings
from ml.research.baselines.turns import SLOTS, Filled, Turns


class GruTracker(Network):
    """The ten slots are the bits of one class, so that events which go together are predicted together."""

    def __init__(self, settings: BaselineSettings) -> None:
        super().__init__(settings)
        self.tokenizer = load_tokenizer(settings.base)
        self.bert = load_base("AutoModel", settings.base).requires_grad_(False)
        hidden = settings.hidden
        self.gru = nn.GRU(self.bert.config.hidden_size, hidden, batch_first=True)
        self.head = nn.Sequential(nn.Linear(hidden, hidden), nn.ReLU(), nn.Linear(hidden, 2 ** len(SLOTS)))

    def _embedded(self, texts: Sequence[str]) -> torch.Tensor:
        def mean_states(batch: Row) -> list[torch.Tensor]:
            real = batch["ids"] != PAD
            states = self.bert(input_ids=batch["ids"].clamp(min=0), attention_mask=real.long()).last_hidden_state
            return list(((states * real[..., None]).sum(1) / real.sum(1, keepdim=True)).cpu())

        self.bert.eval()
        rows = self.tokenizer(list(texts), truncation=True, max_length=self.settings.source_tokens).input_ids
        return torch.stack(self.answer([as_row(ids=ids) for ids in rows], mean_states))

    def encode(self, example: Turns) -> list[Row]:
        texts, events = example
        labels = [sum(1 << slot for slot in {event.slot for event in found}) for found in events]
        return [{"embeddings": self._embedded(texts), **as_row(labels=labels)}]

    def forward(self, embeddings: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
        return nn.functional.cross_entropy(self.head(self.gru(embeddings)[0]).flatten(0, 1), labels.flatten())

    @torch.inference_mode()
    def track(self, texts: Sequence[str]) -> list[list[Filled]]:
        labels = self.head(self.gru(self._embedded(texts).to(self.device))[0]).argmax(-1).tolist()
        return [[Filled(slot) for slot in range(len(SLOTS)) if label >> slot & 1] for label in labels]
