"""Whether a comment says that a thing happened, and does not merely have the word for it."""

import re

_CLAUSE_END = re.compile(r"[.!?;:,]| [-–—] | (?=(?:but|and(?! the referee)|as|after|because) )")
_DENIAL = re.compile(r"(?i)n['’]t\b|\b(?:no(?! goal)|not|never|without|instead)\b")
_BESIDE_THE_POINT = re.compile(r"(?i)\b(?:played on|last (?:week|month|season|year|time)|previous)\b")


def affirmed(words: re.Pattern[str], text: str) -> re.Match[str] | None:
    """Where they are, in a clause that neither denies them nor puts them on another day."""
    for clause in _CLAUSE_END.split(text):
        found = words.search(clause)
        if found and not (_DENIAL.search(clause[: found.start()]) or _BESIDE_THE_POINT.search(clause)):
            return found
    return None
