"""What a passage states of the officials' decisions that neither reader is asked: why, on review, and which card."""

import re
from dataclasses import dataclass
from typing import Literal

from core.reading.affirming import affirmed

Ground = Literal["offside", "handball", "a foul"]  # for ruling a goal out
GROUNDS: dict[Ground, re.Pattern[str]] = {
    "offside": re.compile(r"\boffside\b(?! trap)", re.I),
    "handball": re.compile(r"\bhand ?ball\b|\bhandled\b", re.I),
    "a foul": re.compile(r"\bfoul(?:ed|ing)?\b", re.I),
}
_VAR = re.compile(r"\bVAR\b")
_A_REVIEW = re.compile(
    r"\bthe (?:pitch-?side )?monitor\b|\b(?:to|by|after) (?:the )?VAR\b|(?<!quick )(?<!short )(?<!brief )\bVAR "
    r"(?:review|check|awards?|confirm|interven|overturn|decid|investigat|(?:will take|takes|has|is having) a look)"
)
_HE_IS = r"\b(?:is|was|gets|has been) (?:also |then |now )?"
_SENT_AWAY = re.compile(
    rf"(?i){_HE_IS}(?:sent|ordered|banished) (?:to the stands?|from the (?:dugout|touchline|bench))"
)
_SENT_OFF = re.compile(rf"(?i){_HE_IS}(?:sent off|dismissed|shown (?:an? |the )?red)|\bsees red|^red card\b")
_BOOKED = re.compile(r"(?i)\byellow|\bbook|\bcaution")


@dataclass(frozen=True)
class Decisions:
    grounds: frozenset[Ground] = frozenset()
    only_the_ground: bool = False  # ESPN's formula gives the offence a line of its own
    names_var: bool = False
    review: bool = False  # and not a quick check
    sent_away: bool = False  # from the bench, as only staff are
    sent_off: bool = False  # with no word of a booking


def read_decisions(passage: str) -> Decisions:
    return Decisions(
        grounds=frozenset(ground for ground, words in GROUNDS.items() if affirmed(words, passage)),
        only_the_ground=passage.startswith(("Offside,", "Hand ball by")),
        names_var=bool(affirmed(_VAR, passage)),
        review=bool(affirmed(_A_REVIEW, passage)),
        sent_away=bool(affirmed(_SENT_AWAY, passage)),
        sent_off=bool(affirmed(_SENT_OFF, passage)) and not _BOOKED.search(passage),
    )
