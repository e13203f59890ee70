"""SmolLM3 on this computer's processor."""

import os
from functools import cached_property
from pathlib import Path
from typing import Any

import psutil

from ml.large.chat import ChatPrompt, Unavailable
from ml.large.files import NEEDS, TOKENIZER, WEIGHTS

_END = "<|im_end|>"
# The model's own chat template with thinking off, less the date, which would change the answers from day to day.
_SYSTEM = "<|im_start|>system\n## Metadata\n\nReasoning Mode: /no_think\n\n## Custom Instructions\n\n"
_USER = "<|im_start|>user\n"
_ASSISTANT = f"{_END}\n<|im_start|>assistant\n<think>\n\n</think>\n"
_MEMORY = 1.3  # times the weights' size: with less free, loading would stall the computer


class LocalChat:
    """Loads at the first question."""

    def __init__(self, folder: Path) -> None:
        # Packing the weights holds them twice while loading: 6.4 GB. Set before any model loads in this process.
        os.environ.setdefault("CT2_PACKED_GEMM", "0")
        self.version = folder.name
        self._folder = folder

    def answer(self, prompt: ChatPrompt, question: str, max_tokens: int) -> str:
        try:
            before, asked = self.tokens(prompt, question)
            # A cached prompt stays in memory for good, so only those with examples are worth it.
            static, start = (before, asked) if prompt.examples else (None, before + asked)
            (result,) = self._generator.generate_batch(
                [start], static_prompt=static, include_prompt_in_result=False, max_length=max_tokens, end_token=_END
            )
        except MemoryError:
            raise Unavailable("The large model ran out of memory.") from None
        except Unavailable:
            raise
        except Exception as error:  # the tokenizer raises plain Exception
            reason = str(error).partition("\n")[0]
            raise Unavailable(f"The large model could not run ({reason}).") from error
        return str(self._tokenizer.decode(result.sequences_ids[0])).strip()

    def tokens(self, prompt: ChatPrompt, question: str) -> tuple[list[str], list[str]]:
        """Those of the prompt, and those of the question."""

        def encode(text: str, markup: bool = False) -> list[str]:
            self._tokenizer.encode_special_tokens = not markup  # then `<|im_end|>` in a text is only letters
            return list(self._tokenizer.encode(text, add_special_tokens=False).tokens)

        def turn(text: str) -> list[str]:
            return encode(_USER, True) + encode(text) + encode(_ASSISTANT, True)

        before = encode(_SYSTEM, True) + encode(f"{prompt.instructions}\n\n")
        for asked, answered in prompt.examples:
            before += turn(asked) + encode(answered) + encode(f"{_END}\n", True)
        return before, turn(question)

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        return Tokenizer.from_file(str(self._folder / TOKENIZER))

    @cached_property
    def _generator(self) -> Any:
        import ctranslate2
        import torch

        needed, free = (self._folder / WEIGHTS).stat().st_size * _MEMORY, psutil.virtual_memory().available
        if free < needed:
            raise Unavailable(f"The large model needs {NEEDS}, and only {free / 1e9:.1f} GB is free.")
        return ctranslate2.Generator(str(self._folder), compute_type="int8", intra_threads=torch.get_num_threads())
