"""What a passage states of an attempt that the play reader has no value for."""

import re
from dataclasses import dataclass

from core.reading.affirming import affirmed

# Feeds such as ESPN's tell every attempt by one formula, whose fixed words mean the same in every line.
_FORMULA = re.compile(r"\) (?:hits the [\w ]+ with an? )?(?:(?:left|right) footed shot|header) from ")
_PANENKA, _CHIPPED = re.compile(r"(?i)\bpanenka"), re.compile(r"(?i)\b(?:chip|dink|lob|loft|float)")
_HALF_VOLLEY = re.compile(r"(?i)half.?volle")
_SECONDS = re.compile(r"(?i)\bafter (?:just |only )?(\d\d) seconds\b")


@dataclass(frozen=True)
class Manner:
    panenka: bool = False  # the word alone may be of one that the taker chose not to try
    half_volley: bool = False  # the reader's `volley` covers both kinds
    seconds: int | None = None  # since the kick-off
    formula: bool = False  # a light edit would only repeat it. The rest are read only from a formula
    assisted: bool = False
    crossed: bool = False
    outside_the_box: bool = False
    narrowly: bool = False


def read_manner(passage: str) -> Manner:
    formula, timed = bool(_FORMULA.search(passage)), affirmed(_SECONDS, passage)
    return Manner(
        panenka=bool(affirmed(_PANENKA, passage) and affirmed(_CHIPPED, passage)),
        half_volley=bool(_HALF_VOLLEY.search(passage)),
        seconds=int(timed[1]) if timed else None,
        formula=formula,
        assisted=formula and "Assisted by" in passage,
        crossed=formula and " with a cross" in passage,
        outside_the_box=formula and "from outside the box" in passage,
        narrowly=formula and ("is close, but" in passage or "just a bit" in passage),
    )
