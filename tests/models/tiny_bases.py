"""Base models with random weights, small enough to train in a moment."""

import torch
import transformers
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers

from core.readers.demo import demo_paths

_SPECIAL = {"bos_token": "<s>", "pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}
_ENCODER = {"hidden_size": 8, "num_hidden_layers": 2, "num_attention_heads": 1, "intermediate_size": 8}
_SIZES = {
    "gpt2": {"n_embd": 8, "n_layer": 2, "n_head": 1, "bos_token_id": 0, "eos_token_id": 2},
    "bert": _ENCODER,
    "roberta": {**_ENCODER, "max_position_embeddings": 514},
    "xlm-roberta": {**_ENCODER, "max_position_embeddings": 514},
    "deberta-v2": _ENCODER
    | {"relative_attention": True, "position_buckets": 256, "pos_att_type": ["p2c", "c2p"], "share_att_key": True},
    "distilbert": {"dim": 8, "n_layers": 2, "n_heads": 1, "hidden_dim": 8},
    "bart": {"d_model": 8}
    | {
        f"{half}_{name}": size
        for half in ("encoder", "decoder")
        for name, size in (("layers", 1), ("attention_heads", 1), ("ffn_dim", 8))
    },
}


def tiny_tokenizer():
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.ByteLevel(add_prefix_space=False), decoders.ByteLevel()
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(
        vocab_size=900, special_tokens=list(_SPECIAL.values()), initial_alphabet=alphabet, show_progress=False
    )
    tokenizer.train_from_iterator([path.read_text(encoding="utf-8") for path in demo_paths()], trainer)
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0), add_prefix_space=False)
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, cls_token="<s>", sep_token="</s>", **_SPECIAL
    )


def tiny_base(folder, family, tokenizer, **changes):
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(family, vocab_size=len(tokenizer), **_SIZES[family] | changes)
    kind = transformers.AutoModelForSeq2SeqLM if family == "bart" else transformers.AutoModel
    kind.from_config(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)
