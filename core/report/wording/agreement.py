"""Makes a club singular, for a house that writes "Aldwick goes top"."""

import re

from core.report.wording.english import singular
from core.report.wording.marks import CLUB, END, PLAYER

_VERB = r"([a-z]+(?:'t)?)"
_CLUB_AS_SUBJECT = re.compile(
    r"((?:^|[,:] |\b(?:as|but|while|when|after|before|because|means) |, and )"
    rf"(?:\w+-\w+ )?{CLUB}\w+{END} (?:also |now |still )?)(?!and\b){_VERB}"
)
_ANOTHER_SUBJECT = re.compile(
    rf"\bwho(?:se)?\b|(?:\b(?:as|but|while|when|after|before|because)|, (?:and|with)) (?:[{PLAYER}{CLUB}A-Z]|the )"
)
# Only what a club does is surely a verb after `and`: `wins and draws` are not.
_A_FURTHER_VERB = re.compile(
    r"(\b(?:and|but) (?:then |now |still |also )?)"
    r"((?:are|were|have|do)(?:n't)?|host|visit|face|travel|play|welcome|sit|lie|remain|stay|go|move|climb|drop|need)\b"
)


def singular_clubs(text: str, upto: int | None = None) -> str:
    """A club that is a clause's whole subject takes singular verbs, and `its`. Past `upto`, `their` is a player's."""
    for found in reversed(list(_CLUB_AS_SUBJECT.finditer(text))):
        another = _ANOTHER_SUBJECT.search(text, found.end())
        end = another.start() if another else len(text)
        end = end if upto is None else max(found.end(), min(end, upto))
        rest = text[found.end() : end]
        if not re.search(r"\b(?:will|to|can|could|must) [a-z]+ ", f"{found[2]}{rest}".replace(" to the ", " ")):
            rest = _A_FURTHER_VERB.sub(lambda verb: verb[1] + singular(verb[2]), rest)
        rest = re.sub(rf"\bthey {_VERB}", lambda verb: f"it {singular(verb[1])}", re.sub(r"\btheir\b", "its", rest))
        text = text[: found.start()] + found[1] + singular(found[2]) + rest.replace("themselves", "itself") + text[end:]
    return text
