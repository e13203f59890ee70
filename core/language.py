"""Which language commentary is in, by its script and then by its words."""

import re
import unicodedata
from collections import Counter
from functools import cache, lru_cache
from typing import Any

from core.errors import MatchdeskError
from core.match import Match
from core.text import ordinary_words

CHINESE = "Chinese"
_GARBLED = "garbled"
_SAMPLE_COMMENTS, _SAMPLE_CHARACTERS = 100, 300
_LANGUAGES = {"CJK": CHINESE, "HANGUL": "Korean", "LATIN": _GARBLED}
_LETTERS_A_CHARACTER = 3  # about what a Chinese character or a Korean syllable is worth
_LATIN_LANGUAGES = dict(
    pair.split(":")
    for pair in """af:Afrikaans az:Azerbaijani bs:Bosnian ca:Catalan cs:Czech cy:Welsh da:Danish de:German es:Spanish
    et:Estonian eu:Basque fi:Finnish fr:French ga:Irish gd:Gaelic ha:Hausa hr:Croatian hu:Hungarian id:Indonesian
    is:Icelandic it:Italian lt:Lithuanian lv:Latvian ms:Malay mt:Maltese nl:Dutch no:Norwegian pl:Polish pt:Portuguese
    ro:Romanian sk:Slovak sl:Slovene so:Somali sq:Albanian sr:Serbian sv:Swedish sw:Swahili tl:Tagalog tr:Turkish
    uz:Uzbek vi:Vietnamese yo:Yoruba zu:Zulu""".split()
)
# Handles, tags, links, and the small words inside names.
_NOT_WORDS = re.compile(r"[@#]\w+|https?://\S+|\b(?:(?:al|bin|d[aeiou]s?|de[lnr]|el|l[ae]|te[nr]|v[ao]n) )+(?=[A-Z])")
_FEWEST_WORDS, _PLAINLY_ENGLISH, _UNLIKELY = 5, 0.7, 0.01


def foreign_language(match: Match) -> str | None:
    """`Chinese`, `Cyrillic script`, or `Spanish` and the like. None for English."""
    spread = match.comments[:: 1 + len(match.comments) // _SAMPLE_COMMENTS]
    text = " ".join(comment.text[:_SAMPLE_CHARACTERS] for comment in spread)
    return _by_script(text) or _by_words(text)


def _by_script(text: str) -> str | None:
    letters = re.findall(r"[^\W\d\x00-\x7f]", text)
    if _LETTERS_A_CHARACTER * len(letters) < len(text) / 20:
        return None
    scripts = Counter(unicodedata.name(letter, "UNKNOWN").split()[0] for letter in letters)
    kana = scripts.pop("HIRAGANA", 0) + scripts.pop("KATAKANA", 0)
    scripts["CJK"] += kana
    script, count = scripts.most_common(1)[0]
    if count * (_LETTERS_A_CHARACTER if script in ("CJK", "HANGUL") else 1) <= len(re.findall("[A-Za-z]", text)):
        return None
    return "Japanese" if kana > count / 10 else _LANGUAGES.get(script, f"{script.title()} script")


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages(["en", *_LATIN_LANGUAGES])
    return identifier


@lru_cache(maxsize=64)
def _by_words(text: str) -> str | None:
    """Names, handles, tags and shouts are in no language, so only words in lower case are asked about."""
    prose = _NOT_WORDS.sub(" ", text)
    words = re.findall(r"[^\W\d_]+", prose.lower() if prose.isupper() else prose)
    words = [word for word in words if word.islower() and len(word) > 1]
    known = sum(word in ordinary_words() for word in words)
    if len(set(words)) < _FEWEST_WORDS or known > _PLAINLY_ENGLISH * len(words):  # it takes a second to load
        return None
    ranked = dict(_identifier().rank(" ".join(words)))
    return _LATIN_LANGUAGES.get(next(iter(ranked))) if ranked["en"] < _UNLIKELY else None


def check_language(match: Match) -> None:
    """The shipped models would make nonsense of anything but English."""
    language = foreign_language(match)
    if language == _GARBLED:
        raise MatchdeskError("this commentary is garbled, probably by an old encoding. Save it as UTF-8.")
    if language:
        raise MatchdeskError(
            f"this commentary is in {language}. Matchdesk ships with English models only; docs/research.md says how "
            f"to train {'Chinese ones' if language == CHINESE else 'others'}."
        )
