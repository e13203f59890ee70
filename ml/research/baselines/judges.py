"""BERTScore and perplexity on any base model, since Matchdesk's own two read only English."""

import os
from collections.abc import Sequence
from functools import lru_cache

from core.language import CHINESE
from core.report.requests import SimilarityRequest
from ml.catalogue import FLUENCY_BASE, SIMILARITY_BASE
from ml.devices import best_device
from ml.fluency import Perplexity
from ml.loading import load_base, load_config, load_tokenizer
from ml.selector.pseudo_labels import CHINESE_BASE
from ml.similarity import LAYER, Similarity

_CHINESE_FLUENCY = "Qwen/Qwen2.5-0.5B"


def judge_of(language: str) -> str:
    return (os.environ.get("MATCHDESK_CHINESE_BASE") or CHINESE_BASE) if language == CHINESE else SIMILARITY_BASE


def language_model_of(language: str) -> str:
    return _CHINESE_FLUENCY if language == CHINESE else FLUENCY_BASE


class BertScore(Similarity):
    def __init__(self, base: str) -> None:
        layer = LAYER if base == SIMILARITY_BASE else max(1, 2 * load_config(base).num_hidden_layers // 3)
        self._model = load_base("AutoModel", base, num_hidden_layers=layer).eval().to(best_device())
        self._tokenizer = load_tokenizer(base)
        self._embeddings = {}

    def between(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        return self([SimilarityRequest(*(" ".join(text.split()) for text in pair)) for pair in pairs])


class _Perplexity(Perplexity):
    def __init__(self, base: str) -> None:
        self._model = load_base("AutoModelForCausalLM", base).eval().to(best_device())
        self._tokenizer = load_tokenizer(base)
        # A text is scored after the end of the one before. Chinese GPT-2s have BERT's tokenizer, with no such token.
        self._tokenizer.eos_token = self._tokenizer.eos_token or self._tokenizer.sep_token


bert_score = lru_cache(maxsize=1)(BertScore)
perplexity = lru_cache(maxsize=1)(_Perplexity)
