"""RoBERTa reads a window; each target sentence's tokens are averaged into a sigmoid."""

from typing import Any

import torch
from torch import nn

from core.errors import MatchdeskError
from core.selection import SelectorRequest
from ml.adapters import with_lora
from ml.batching import padded
from ml.loading import load_base, load_config

MAX_TOKENS = 512
POSITIVE_WEIGHT = 3.0
Family = tuple[dict[str, Any], tuple[str, ...]]  # how to load it, and the parts of a layer to adapt
_BERT: Family = (
    {"add_pooling_layer": False, "hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0},
    ("attention.self.query", "attention.self.value", "intermediate.dense"),
)
_DISTILBERT: Family = ({"dropout": 0.0, "attention_dropout": 0.0}, ("attention.q_lin", "attention.v_lin", "ffn.lin1"))
_FAMILIES = {"bert": _BERT, "roberta": _BERT, "xlm-roberta": _BERT, "distilbert": _DISTILBERT}


def collate(requests: list[SelectorRequest], tokenizer: Any) -> dict[str, torch.Tensor]:
    rows, owners = [], []
    for window in requests:
        pieces = tokenizer([f" {sentence}" for sentence in window.sentences], add_special_tokens=False).input_ids
        longest = max(map(len, pieces))
        while 1 + sum(min(len(piece), longest) + 1 for piece in pieces) > MAX_TOKENS:
            longest -= 1
        ids, owner = [tokenizer.cls_token_id], [-1]
        for number, piece in enumerate(pieces):
            target = number - window.first
            ids += [*piece[:longest], tokenizer.sep_token_id]
            owner += [target if 0 <= target < window.count else -1] * len(piece[:longest]) + [-1]
        rows.append(ids)
        owners.append(owner)
    numbers = torch.arange(max(request.count for request in requests))
    return {
        "ids": padded(rows, tokenizer.pad_token_id),
        "attention": padded([[1] * len(row) for row in rows], 0),
        "members": padded(owners, -1)[:, None, :] == numbers[None, :, None],
    }


def _family(base: str) -> Family:
    config = load_config(base)
    if config.model_type not in _FAMILIES:
        raise MatchdeskError(
            f"{base} is a {config.model_type} model. The selector takes one of these: {', '.join(_FAMILIES)}."
        )
    if config.max_position_embeddings < MAX_TOKENS:
        raise MatchdeskError(f"{base} reads {config.max_position_embeddings} tokens. The selector needs {MAX_TOKENS}.")
    return _FAMILIES[config.model_type]


class SelectorNetwork(nn.Module):
    def __init__(self, base: str, rank: int) -> None:
        super().__init__()
        options, adapted = _family(base)
        encoder = load_base("AutoModel", base, **options)
        layers = encoder.config.num_hidden_layers
        # Adapting the upper half only spares the lower half its backward pass.
        upper = [f"{layer}.{part}" for layer in range(layers // 2, layers) for part in adapted]
        self.encoder = with_lora(encoder, rank, upper)
        self.head = nn.Linear(encoder.config.hidden_size, 1)

    def logits(self, ids: torch.Tensor, attention: torch.Tensor, members: torch.Tensor) -> torch.Tensor:
        states = self.encoder(input_ids=ids, attention_mask=attention).last_hidden_state
        weights = members / members.sum(-1, keepdim=True).clamp(min=1)
        return self.head(weights.to(states.dtype) @ states).squeeze(-1)

    def forward(self, labels: torch.Tensor, **inputs: torch.Tensor) -> torch.Tensor:
        logits, known = self.logits(**inputs), labels >= 0
        weight = torch.tensor(POSITIVE_WEIGHT, device=logits.device)
        return nn.functional.binary_cross_entropy_with_logits(logits[known], labels[known], pos_weight=weight)
