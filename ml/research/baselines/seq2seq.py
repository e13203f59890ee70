"""The pretrained rewriters: Bert2bert and mBART."""

import re
from collections.abc import Sequence
from typing import Any

import torch
from torch import nn

from core.language import CHINESE
from core.text import is_chinese
from ml.loading import load_base, load_tokenizer
from ml.research.baselines.network import PAD, Network, Row, adapted, as_row
from ml.research.baselines.pointer import BEAMS
from ml.research.baselines.settings import BaselineSettings
from ml.research.baselines.vocabulary import joined
from ml.research.systems import ENGLISH

_MBART_CODES = {ENGLISH: "en_XX", CHINESE: "zh_CN"}
_HEAD = re.compile(r"\.cls\.|\.lm_head\.")  # it must learn to give the next word, and BERT's weights may lack it


class Seq2Seq(Network):
    model: Any
    tokenizer: Any
    opening: list[int]  # what the decoder is given first
    end: int

    def _ids(self, text: str) -> list[int]:
        return list(self.tokenizer(text, truncation=True, max_length=self.settings.source_tokens).input_ids)

    def encode(self, example: tuple[str, str]) -> list[Row]:
        told = self.tokenizer(example[1], add_special_tokens=False).input_ids[: self.settings.target_tokens]
        return [as_row(source=self._ids(example[0]), target=[*self.opening, *told, self.end])]

    def _inputs(self, source: torch.Tensor) -> Row:
        return {"input_ids": self._filled(source), "attention_mask": (source != PAD).long()}

    def _filled(self, ids: torch.Tensor) -> torch.Tensor:
        return ids.masked_fill(ids == PAD, self.tokenizer.pad_token_id)

    def forward(self, source: torch.Tensor, target: torch.Tensor) -> torch.Tensor:
        before = self._filled(target[:, :-1])
        logits = self.model(**self._inputs(source), decoder_input_ids=before, use_cache=False).logits
        given = len(self.opening)
        return nn.functional.cross_entropy(logits[:, given - 1 :].flatten(0, 1), target[:, given:].flatten())

    def rewrite(self, texts: Sequence[str]) -> list[str]:
        def generate(batch: Row) -> list[str]:
            rows = self.model.generate(
                **self._inputs(batch["source"]),
                decoder_input_ids=torch.tensor([self.opening] * len(batch["source"]), device=self.device),
                decoder_start_token_id=self.opening[0],
                eos_token_id=self.end,
                forced_eos_token_id=self.end,
                pad_token_id=self.tokenizer.pad_token_id,
                num_beams=BEAMS,
                max_new_tokens=self.settings.target_tokens,
            )
            return list(self.tokenizer.batch_decode(rows, skip_special_tokens=True))

        written = self.answer([as_row(source=self._ids(text)) for text in texts], generate)
        # BERT's tokenizer puts a space around each Chinese character.
        return [joined(text.split()) if is_chinese(text) else text.strip() for text in written]


class Bert2bert(Seq2Seq):
    """Both halves start as the same encoder; the attention from one to the other starts silent."""

    def __init__(self, settings: BaselineSettings) -> None:
        from transformers import EncoderDecoderModel

        super().__init__(settings)
        self.tokenizer = load_tokenizer(settings.base)
        self.opening, self.end = [self.tokenizer.cls_token_id], self.tokenizer.sep_token_id
        model = EncoderDecoderModel(
            encoder=load_base("AutoModel", settings.base, add_pooling_layer=False),
            decoder=load_base("AutoModelForCausalLM", settings.base, is_decoder=True, add_cross_attention=True),
        )
        # A new norm in each layer wipes out what the decoder has learned, and a short run only ever writes "the".
        for layer in model.decoder.base_model.encoder.layer:
            layer.crossattention.self.load_state_dict(layer.attention.self.state_dict())
            nn.init.zeros_(layer.crossattention.output.dense.weight)
            layer.crossattention.output.LayerNorm = nn.Identity()
        targets = ["self.query", "self.value", "crossattention.output.dense", "intermediate.dense"]
        self.model = adapted(model, settings.rank, targets)
        # All that the decoder hears of the comment passes through the new attention. Frozen at zero, under an adapter,
        # it carries only `rank` numbers a layer: too few to pass on a name.
        for name, parameter in self.model.named_parameters():
            if _HEAD.search(name) or settings.full_cross_attention and ".crossattention." in name:
                parameter.requires_grad = True


class MBart(Seq2Seq):
    def __init__(self, settings: BaselineSettings) -> None:
        super().__init__(settings)
        self.tokenizer = load_tokenizer(settings.base)
        if hasattr(self.tokenizer, "src_lang") and settings.language in _MBART_CODES:
            self.tokenizer.src_lang = _MBART_CODES[settings.language]
        # The family's members put the language code in different places, but all start on a text's last token.
        frame, self.end = self._ids(""), self.tokenizer.eos_token_id
        self.opening = [frame[-1], *frame[: frame.index(self.end)]]
        model = load_base("AutoModelForSeq2SeqLM", settings.base)
        self.model = adapted(model, settings.rank, ["q_proj", "k_proj", "v_proj", "out_proj", "fc1", "fc2"])
