"""Which language commentary is in, as far as its script tells."""

import re
import unicodedata
from collections import Counter

from core.errors import MatchdeskError
from core.match import Match

CHINESE = "Chinese"
_GARBLED = "garbled"
_SAMPLE_COMMENTS, _SAMPLE_CHARACTERS = 100, 300
_LANGUAGES = {"CJK": CHINESE, "HANGUL": "Korean", "LATIN": _GARBLED}
_LETTERS_A_CHARACTER = 3  # about what a Chinese character or a Korean syllable is worth


def foreign_language(match: Match) -> str | None:
    """`Chinese`, `Korean`, `Cyrillic script` and so on. None for the Latin script, which is taken to be English."""
    spread = match.comments[:: 1 + len(match.comments) // _SAMPLE_COMMENTS]
    text = " ".join(comment.text[:_SAMPLE_CHARACTERS] for comment in spread)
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
