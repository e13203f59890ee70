"""What the lead can say of a match's meaning: what the winners gained, and in which competition."""

import re
from typing import NamedTuple

from core.match import Side
from core.reading.billing import A_CUP, A_LEAGUE, A_LESSER_CUP
from core.report.material import Material
from core.report.plan.clubs import sides_named
from core.text import word_count

_SECOND_LEG = re.compile(r"\b(?:second|return)[- ]leg\b")
_NO_PRIZE = re.compile(rf"{A_LESSER_CUP.pattern}|bottom|relegat|\b(?:down|out)\b")
GOING_THROUGH = ("are through to", "reach", "qualify for", "progress to", "advance to")
_GAIN = re.compile(
    rf" ({'|'.join(GOING_THROUGH)}|extend|go|move|climb|return|stay|remain)"
    r" ([^,]+?)(?: (?:after|with|thanks to) [^,]*\d-\d[^,]*)?\.?"
)
_ANOTHER_CLAUSE = re.compile(r"\b(?:and|but|as|while|after|if|despite|although)\b")
_AT_THE_TOP = re.compile(r"\b(?:top|first|unbeaten|clear)\b")
_LONGEST_GAIN = 12  # words


class Gain(NamedTuple):
    verb: str
    what: str


def speaks_of_the_second_leg(text: str) -> bool:
    return bool(_SECOND_LEG.search(text))


def is_of_this_competition(text: str, material: Material) -> bool:
    competition = material.state.competition
    return bool(competition and competition in text) or speaks_of_the_second_leg(text)


def is_league_news_in_a_cup(text: str, material: Material) -> bool:
    competition = material.state.competition or material.match.competition or ""
    if not A_LEAGUE.search(text) or competition and competition in text:
        return False
    return bool(A_CUP.search(competition) or any(material.state.round) and not A_LEAGUE.search(competition))


def gain_of(meaning: str, side: Side, material: Material) -> Gain | None:
    """From `Ajax go top of Group C`, if the sentence says no more than that and the result."""
    subject = next((one for one in material.linker.mentions(meaning) if one.start <= len("The ")), None)
    if not subject or sides_named(meaning[: subject.end], material) != [side]:
        return None
    found = _GAIN.fullmatch(meaning, subject.end)
    if not found or _ANOTHER_CLAUSE.search(found[2]) or word_count(found[2]) > _LONGEST_GAIN:
        return None
    stood_still = found[1] in ("stay", "remain") and not _AT_THE_TOP.search(found[2])
    return None if stood_still or _NO_PRIZE.search(found[2]) else Gain(found[1], found[2])
