"""The trained rewriter: through CTranslate2 on a CPU, and through torch on an accelerator."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from platformdirs import user_cache_path
from safetensors import SafetensorError

from core.report.requests import RewriterRequest
from ml.adapters import load_adapter
from ml.batching import in_batches, padded
from ml.catalogue import adapter_version, read_card
from ml.converting import convert_once
from ml.loading import load_tokenizer
from ml.rewriter.network import MAX_SOURCE_TOKENS, RewriterNetwork

MAX_NEW_TOKENS = 72
WORDINGS = 4
_BATCH_TOKENS = 600  # more are no faster, and take memory


def _merged(folder: Path) -> Any:
    card = read_card(folder)
    network = RewriterNetwork(card["base"], card["rank"])
    load_adapter(network, folder)
    return network.seq2seq.merge_and_unload().eval()


def _converted(folder: Path, tokenizer: Any) -> Path:
    def convert(scratch: Path) -> Path:
        from ctranslate2.converters import TransformersConverter

        model = _merged(folder)
        model.config.normalize_before = False  # the converter asks for it, and newer configurations omit it
        try:
            model.save_pretrained(scratch / "merged")
        except SafetensorError as error:  # its way of saying that the disk is full
            raise OSError(error) from error
        tokenizer.save_pretrained(scratch / "merged")
        TransformersConverter(str(scratch / "merged")).convert(str(scratch / "converted"), quantization="float16")
        return scratch / "converted"

    return convert_once(
        user_cache_path("matchdesk", appauthor=False) / f"rewriter16-{adapter_version(folder)}", convert
    )


class Rewriter:
    def __init__(self, folder: Path, device: torch.device, use_torch: bool = False) -> None:
        self._tokenizer = load_tokenizer(read_card(folder)["base"])
        self._model = self._translator = None
        if use_torch or device.type != "cpu":
            self._model = _merged(folder).to(device, torch.float16 if device.type == "cuda" else torch.float32)
        else:
            import ctranslate2

            path = str(_converted(folder, self._tokenizer))
            # 8 bits are faster, but change two wordings in five, and differently on each kind of processor.
            self._translator = ctranslate2.Translator(
                path, compute_type="float32", intra_threads=torch.get_num_threads()
            )

    def __call__(self, requests: Sequence[RewriterRequest]) -> list[list[str]]:
        """Several wordings for each brief, the likeliest first."""
        texts = [f" {request.brief.source}" for request in requests]
        sources = self._tokenizer(texts, truncation=True, max_length=MAX_SOURCE_TOKENS).input_ids

        def word(batch: list[int]) -> list[list[str]]:
            beams = self._generate([sources[n] for n in batch], WORDINGS)
            return [[self._tokenizer.decode(row, skip_special_tokens=True).strip() for row in rows] for rows in beams]

        return in_batches(list(map(len, sources)), _BATCH_TOKENS, word)

    def _generate(self, sources: list[list[int]], beams: int) -> list[list[list[int]]]:
        tokenizer = self._tokenizer
        if self._model is None:
            assert self._translator
            results = self._translator.translate_batch(
                [tokenizer.convert_ids_to_tokens(source) for source in sources],
                beam_size=beams,
                num_hypotheses=beams,
                max_decoding_length=MAX_NEW_TOKENS,
            )
            return [[tokenizer.convert_tokens_to_ids(tokens) for tokens in result.hypotheses] for result in results]
        ids = padded(sources, tokenizer.pad_token_id).to(self._model.device)
        rows = self._model.generate(
            input_ids=ids,
            attention_mask=ids != tokenizer.pad_token_id,
            num_beams=beams,
            num_return_sequences=beams,
            max_new_tokens=MAX_NEW_TOKENS,
            no_repeat_ngram_size=0,
        ).tolist()
        return [rows[start : start + beams] for start in range(0, len(rows), beams)]
