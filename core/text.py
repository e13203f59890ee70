"""Words and sentences."""

import copy
import re
import unicodedata
from functools import cache, lru_cache

import pysbd

from resources import ROOT

_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "đ": "d", "ð": "d", "ł": "l", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "’": "'", "ʼ": "'", "`": "'"}
)
HAN = "\u3400-\u4dbf\u4e00-\u9fff"  # the Chinese characters, for a character class
_HAN = re.compile(f"[{HAN}]")
_CHINESE_WORD = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")
_CHINESE_SENTENCE = re.compile(r"\S[^。！？!?\n]*(?:[。！？!?]+[”’」』）)]*)?")
_SEGMENTER = pysbd.Segmenter(language="en", clean=False)


@lru_cache(maxsize=65536)
def fold(text: str) -> str:
    """Lower case without accents: the form in which names are compared."""
    decomposed = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN_LETTERS))
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text))


def is_chinese(text: str) -> bool:
    """Whether a line is mostly Chinese. A Chinese name in an English sentence does not make it so."""
    if text.isascii() or not (characters := len(_HAN.findall(text))):
        return False
    return characters > len(re.findall("[A-Za-z]{2,}", text))


def word_count(text: str) -> int:
    """Chinese has no spaces, and its length is given in characters."""
    return len(_CHINESE_WORD.findall(text) if is_chinese(text) else text.split())


@cache
def ordinary_words() -> frozenset[str]:
    """English words that a capital letter alone does not make a name."""
    return frozenset((ROOT / "language" / "words.txt").read_text(encoding="utf-8").split())


@lru_cache(maxsize=65536)
def sentence_spans(text: str) -> tuple[tuple[int, int], ...]:
    """Start and end of each sentence. Together they cover every word of the text."""
    if is_chinese(text):
        return tuple((s.start(), s.start() + len(s[0].rstrip())) for s in _CHINESE_SENTENCE.finditer(text))
    starts, position = [0], 0
    # pysbd is not thread-safe: it keeps the text on the segmenter.
    for sentence in copy.copy(_SEGMENTER).segment(text) if re.search(r"[.!?\n]\W*\w", text) else ():
        opening = re.search(r"\w.{0,15}", sentence)
        found = text.find(opening[0].rstrip(), position) if opening else -1
        if found >= 0:
            if position:
                starts.append(found - (text[found - 1] in "\"“'‘("))
            position = found + max(1, len(sentence.strip()) - (opening.start() if opening else 0) - 1)
    ends = [*starts[1:], len(text)]
    return tuple((start, start + len(text[start:end].rstrip())) for start, end in zip(starts, ends, strict=True))


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]
