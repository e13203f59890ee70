"""Finishes that no report should pass over, and that a rewriter is apt to."""

import re

from core.tracking.happenings import Play

_FREE_KICK = re.compile(r"(?i)free[ -]?kick|set[ -]piece")
_ANY_SHOT = re.compile(r"\b(?:shot|strike|effort|drive|curler)\b(?! (?:to|forward)\b)")
_ANOTHER_MOMENT = re.compile(r"\b(?:after|despite|following|fouled|when)\b")


def with_its_free_kick(text: str, play: Play, shooter: str) -> str:
    """`A strike over the wall` becomes `a free-kick over the wall`, if it is plainly the shooter's one attempt."""
    shots = list(_ANY_SHOT.finditer(text))
    if play.shot != "free_kick" or _FREE_KICK.search(text) or len(shots) != 1:
        return text
    before, after = text[: shots[0].start()], text[shots[0].end() :]
    his = re.search(rf"\b(?:an?|his|her|{re.escape(shooter)}'s) (?:[\w-]+ ){{0,2}}$", before)
    if not his or _ANOTHER_MOMENT.search(before):
        return text
    return f"{re.sub(r'(?<= a)n $', ' ', before)}free-kick{after}"


def lost_finish(text: str, play: Play) -> str | None:
    if play.is_a_panenka and "panenka" not in text.lower():
        return "leaves out that it was a Panenka"
    if play.shot == "free_kick" and not _FREE_KICK.search(text):
        return "leaves out that it was a free-kick"
    return None
