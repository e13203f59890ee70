"""A sequence-to-sequence model with its adapter."""

import torch
from torch import nn

from ml.adapters import with_lora
from ml.loading import load_base

MAX_SOURCE_TOKENS = 512
NO_LABEL = -100
_CONTRAST, _SHARPNESS, _MARGIN = 0.3, 10.0, 0.5  # a mend changes few of a sentence's tokens, so the gap is scaled up


class RewriterNetwork(nn.Module):
    """A batch's `labels` are a sentence for each source, then the better wording of each of the `contrasted`
    sources, then the worse."""

    def __init__(self, base: str, rank: int) -> None:
        super().__init__()
        seq2seq = load_base("AutoModelForSeq2SeqLM", base, dropout=0.0, attention_dropout=0.0, activation_dropout=0.0)
        self.seq2seq = with_lora(seq2seq, rank, ["q_proj", "k_proj", "v_proj", "out_proj", "fc1", "fc2"])

    def losses(
        self, input_ids: torch.Tensor, attention_mask: torch.Tensor, labels: torch.Tensor, contrasted: torch.Tensor
    ) -> tuple[torch.Tensor, ...]:
        """Of the sentences, the better and the worse: the mean for each token, which is what beam search ranks by."""
        model = self.seq2seq.get_base_model()
        states = model.get_encoder()(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state
        rows = torch.cat([torch.arange(len(input_ids), device=contrasted.device), contrasted, contrasted])
        written = model.get_decoder()(
            input_ids=model.prepare_decoder_input_ids_from_labels(labels),
            encoder_hidden_states=states[rows],
            encoder_attention_mask=attention_mask[rows],
            use_cache=False,
        ).last_hidden_state
        real = labels != NO_LABEL
        logits = model.lm_head(written[real]) + model.final_logits_bias  # costly, so padding is left out
        by_token = nn.functional.cross_entropy(logits.float(), labels[real], reduction="none")
        by_row = by_token.new_zeros(labels.shape).masked_scatter(real, by_token).sum(1) / real.sum(1)
        return by_row.split([len(input_ids), len(contrasted), len(contrasted)])

    def forward(self, **batch: torch.Tensor) -> torch.Tensor:
        sentences, better, worse = self.losses(**batch)
        outranked = nn.functional.softplus(_SHARPNESS * (better - worse) + _MARGIN)
        return (sentences.sum() + better.sum() + _CONTRAST * outranked.sum()) / (len(sentences) + len(better))
