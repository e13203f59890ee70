"""Finishes that no report should pass over, and that a rewriter is apt to."""

import re

from core.tracking.happenings import Play

_PANENKA, _CHIPPED = re.compile(r"(?i)\bpanenka"), re.compile(r"(?i)\b(?:chip|dink|lob|loft|float)|down the middle")
_FREE_KICK = re.compile(r"(?i)free[ -]?kick|set[ -]piece")
_ANY_SHOT = re.compile(r"\b(?:(a)n (?=effort|attempt))?(?:shot|strike|effort|attempt|drive|curler)\b")
_A_NOUN = re.compile(r"\b(?:an?|his|her|\w+'s) (?:[\w-]+ ){0,2}$")


def is_a_panenka(play: Play) -> bool:
    """The word alone may be of one that the taker chose not to try."""
    chipped = bool(_PANENKA.search(play.passage) and _CHIPPED.search(play.passage))
    return play.outcome == "goal" and play.shot == "penalty" and chipped


def with_its_free_kick(text: str, play: Play) -> str:
    """`A strike over the wall` becomes `a free-kick over the wall`, if the sentence has just the one attempt."""
    if play.shot != "free_kick" or _FREE_KICK.search(text):
        return text
    nouns = [found for found in _ANY_SHOT.finditer(text) if found[1] or _A_NOUN.search(text[: found.start()])]
    if len(nouns) != 1:
        return text
    return f"{text[: nouns[0].start()]}{'a ' * bool(nouns[0][1])}free-kick{text[nouns[0].end() :]}"


def lost_finish(text: str, play: Play) -> str | None:
    if is_a_panenka(play) and not _PANENKA.search(text):
        return "leaves out that it was a Panenka"
    if play.shot == "free_kick" and not _FREE_KICK.search(text):
        return "leaves out that it was a free-kick"
    return None
