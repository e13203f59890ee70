"""A SmolLM3 with random weights, as the hub would have it."""

import torch
import transformers
from tokenizers import Tokenizer, decoders, models, pre_tokenizers


def tiny_smollm(folder):
    letters = sorted(pre_tokenizers.ByteLevel.alphabet())
    tokenizer = Tokenizer(models.BPE({letter: number for number, letter in enumerate(letters)}, []))
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.ByteLevel(add_prefix_space=False), decoders.ByteLevel()
    tokenizer.add_special_tokens(["<|im_start|>", "<|im_end|>"])
    config = transformers.SmolLM3Config(
        vocab_size=258, hidden_size=64, intermediate_size=96, num_hidden_layers=4, num_attention_heads=4,
        num_key_value_heads=2, no_rope_layer_interval=2, bos_token_id=256, eos_token_id=257, pad_token_id=257,
        initializer_range=0.15,
    )  # fmt: skip
    torch.manual_seed(0)
    model = transformers.SmolLM3ForCausalLM(config).to(torch.bfloat16)
    model.save_pretrained(folder, max_shard_size="150KB")
    tokenizer.save(str(folder / "tokenizer.json"))
    return transformers.SmolLM3ForCausalLM.from_pretrained(folder, dtype=torch.float32)
