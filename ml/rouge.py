"""ROUGE through rouge-score, with a tokenizer that keeps accented names whole and Chinese characters at all."""

import re
from functools import lru_cache

from nltk.stem.porter import PorterStemmer
from rouge_score.rouge_scorer import RougeScorer

from core.text import simplify

_stem = lru_cache(maxsize=65536)(PorterStemmer().stem)


class _Tokenizer:
    def tokenize(self, text: str) -> list[str]:
        tokens = re.findall(r"[\u4e00-\u9fff]|[^\W_\u4e00-\u9fff]+", simplify(text))
        return [_stem(token) if len(token) > 3 else token for token in tokens]


def rouge(reference: str, text: str, kinds: tuple[str, ...] = ("rouge1", "rouge2", "rougeL")) -> dict[str, float]:
    """F1 from 0 to 1."""
    scores = RougeScorer(list(kinds), tokenizer=_Tokenizer()).score(reference, text)
    return {kind: scores[kind].fmeasure for kind in kinds}
