"""The little English grammar that the checks need."""

import re
from functools import lru_cache

from core.text import fold, ordinary_words
from resources import ROOT


def table(name: str) -> list[list[str]]:
    lines = (ROOT / "language" / name).read_text(encoding="utf-8").splitlines()
    return [line.split(" | ") for line in lines if line and not line.startswith("#")]


PLAIN_FORM = {form: plain for plain, *forms in table("verbs.txt") for form in forms}
FUNCTION_WORDS = frozenset(
    "a an the and but or of to in on at by for from with into onto as after before when who whose which that it its he "
    "his him she her they their them was were had been be being could would did not only then up out off down s t just "
    "there over past is are has have".split()
)
# `the striker`, `the France international`, `the Dutchman`: a person named elsewhere.
EPITHET = (
    r"[Tt]he (?:(?!(?:the|and|but|as|to|of|for|with) )[\w'-]+ ){0,3}?"
    r"(?:striker|forward|winger|midfielder|defender|goalkeeper|keeper|stopper|\w+-back|"
    r"youngster|teenager|veteran|substitute|captain|skipper|playmaker|latter|former|international|attacker|man|star|"
    r"frontman|talisman|signing|goalscorer|centre-half|\d+-year-old)\b(?! [A-Z])|"
    r"[Tt]he (?:[A-Z][a-z]+(?:ard|ine|an|ese)|Dane|Swede|Scot|Pole|Swiss|Serb|Croat|Turk|Czech|Greek|Finn|Slovak)\b"
    r"(?! [A-Z]| side| team)"
)


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    word = PLAIN_FORM.get(word, word)
    bare = re.sub(r"(?:(?:(?<=e)ed|ing)(?:s|ing)|ie[sd]|ying|ings?|ed|es|(?<!s)s|e|(?<![aeo])y)$", "", word) or word
    return re.sub(r"(.)\1$", r"\1", re.sub(r"(?<=\w{3})er$", "", bare))


def is_verb(word: str) -> bool:
    """Whether a plain form has a past tense."""
    pasts = (f"{word}ed", f"{word}d", f"{word}{word[-1]}ed", f"{word[:-1]}ed")
    return word in PLAIN_FORM.values() or any(past in ordinary_words() for past in pasts)


def names(text: str) -> list[re.Match[str]]:
    """Capitalised words, except an ordinary word that opens a sentence."""
    return [
        word
        for word in re.finditer(r"\b[^\W\d_]\w+", text)
        if word[0][0].isupper()
        and word[0] != "VAR"
        and not (fold(word[0]) in ordinary_words() and re.search(r"(?:^|[.!?:-]\s+)$", text[: word.start()]))
    ]
