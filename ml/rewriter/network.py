"""A sequence-to-sequence model with its adapter."""

import torch
from torch import nn

from ml.loading import load_base, with_lora

MAX_SOURCE_TOKENS = 512


class RewriterNetwork(nn.Module):
    def __init__(self, base: str, rank: int) -> None:
        super().__init__()
        seq2seq = load_base("AutoModelForSeq2SeqLM", base, dropout=0.0, attention_dropout=0.0, activation_dropout=0.0)
        self.seq2seq = with_lora(seq2seq, rank, ["q_proj", "k_proj", "v_proj", "out_proj", "fc1", "fc2"])

    def forward(self, **batch: torch.Tensor) -> torch.Tensor:
        return self.seq2seq(**batch).loss
