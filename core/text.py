"""Words and sentences."""

import copy
import re
import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache

import pysbd

from resources import ROOT

NUMBERS = (  # from one
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
).split()
ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth "
    "sixteenth seventeenth eighteenth nineteenth twentieth"
).split()
NUMBER_OF = {word: number for spelt in (NUMBERS, ORDINALS) for number, word in enumerate(spelt, 1)}
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "đ": "d", "ð": "d", "ł": "l", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "’": "'", "ʼ": "'", "`": "'"}
)
HAN = "\u3400-\u4dbf\u4e00-\u9fff"  # the Chinese characters, for a character class
_HAN = re.compile(f"[{HAN}]")
CHINESE_WORD = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")
_CHINESE_SENTENCE = re.compile(r"\S[^。！？!?\n]*(?:[。！？!?]+[”’」』）)]*)?")
_SEGMENTER = pysbd.Segmenter(language="en", clean=False)
_MARK = re.compile(r'[.!?\n()\[\]"“”]|[^.!?\n()\[\]"“”]{30}')
_AFTER_A_LETTER = re.compile(r"\b(?:Group|Serie) [A-L]\. +(?=[A-Z])")  # which pysbd takes for an initial
_WINDOW_MARKS = 300


@lru_cache(maxsize=65536)
def simplify(text: str) -> str:
    """Lower case without accents: the form in which names are compared."""
    decomposed = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN_LETTERS))
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", simplify(text))


def is_chinese(text: str) -> bool:
    """Whether a line is mostly Chinese. A Chinese name in an English sentence does not make it so."""
    if text.isascii() or not (characters := len(_HAN.findall(text))):
        return False
    return characters > len(re.findall("[A-Za-z]{2,}", text))


def word_count(text: str) -> int:
    """Chinese has no spaces, and its length is given in characters."""
    return len(CHINESE_WORD.findall(text) if is_chinese(text) else text.split())


@cache
def ordinary_words() -> frozenset[str]:
    """English words that a capital letter alone does not make a name.

    Most are whole lower-case words of GPT-2's vocabulary (MIT), and most others are met in the training commentary.
    """
    return frozenset((ROOT / "language" / "words.txt").read_text(encoding="utf-8").split())


def _starts(text: str) -> list[int]:
    starts, position = [0], 0
    mark = re.search(r"[.!?\n]", text)
    # pysbd is not thread-safe: it keeps the text on the segmenter.
    for sentence in copy.copy(_SEGMENTER).segment(text) if mark and re.search(r"\w", text[mark.end() :]) else ():
        opening = re.search(r"\w.{0,15}", sentence)
        found = text.find(opening[0].rstrip(), position) if opening else -1
        if found >= 0:
            if position:
                starts.append(found - (text[found - 1] in "\"“'‘("))
            position = found + max(1, len(sentence.strip()) - (opening.start() if opening else 0) - 1)
    return sorted({*starts, *(found.end() for found in _AFTER_A_LETTER.finditer(text))})


def _starts_by_window(text: str) -> list[int]:
    """pysbd's time grows with the square of the marks and words, so it sees at most a long report at once."""
    marks = [mark.end() for mark in _MARK.finditer(text)]
    starts, left = [0], 0
    while (first := bisect_right(marks, left)) + _WINDOW_MARKS < len(marks):
        # The end of a window may cut a quotation short, so the next one reads it again.
        middle, trusted, right = (marks[first + int(_WINDOW_MARKS * share)] for share in (0.4, 0.8, 1))
        starts += [left + start for start in _starts(text[left:right])[1:] if left + start <= trusted]
        left = starts[-1] if starts[-1] >= middle else trusted
    return starts + [left + start for start in _starts(text[left:])[1:]]


@lru_cache(maxsize=65536)
def sentence_spans(text: str) -> tuple[tuple[int, int], ...]:
    """Start and end of each sentence. Together they cover every word of the text."""
    if is_chinese(text):
        return tuple((s.start(), s.start() + len(s[0].rstrip())) for s in _CHINESE_SENTENCE.finditer(text))
    starts = _starts_by_window(text)
    ends = [*starts[1:], len(text)]
    return tuple((start, start + len(text[start:end].rstrip())) for start, end in zip(starts, ends, strict=True))


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]
