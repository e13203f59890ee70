"""What the lead can say of a match's meaning: its round, and what the winners gained."""

import re
from typing import NamedTuple

from core.match import Side
from core.report.material import Material
from core.report.plan.clubs import sides_named
from core.text import sentences, word_count

_GROUP = re.compile(r"\bGroup [A-L]\d?\b")
_ROUND = re.compile(
    r"\b((?:semi|quarter)[- ]final|last[- ](?:16|32)|(?:first|second|third|fourth|fifth)[- ]round)"
    r"(?: (?:first|second)[- ]leg)? (?:clash|match|tie|game|fixture|meeting|encounter|between)\b"
)
# Beside the round. Elsewhere in the sentence it may be the other one.
_LEG = re.compile(
    r"(?:final|\d\d|round),? (first|second)[- ]leg\b"
    r"|\b(first|second)[- ]leg (?:of\b|(?:[A-Z]\w+ )*(?:semi|quarter|last)\b)"
)
_SECOND_LEG = re.compile(r"\b(?:second|return)[- ]leg\b")
_A_LEG_TO_COME = re.compile(r"\b(?:into|ahead of|before|for|in) the (?:second|return) leg\b(?! of| between)")
_DECIDED = re.compile(r"\b(?:(?:are|is|go|goes) (?:through|out)|reach(?:es)? the|knocked out)\b")
_A_LEG_PLAYED = re.compile(r"\bfirst[- ]leg\b|aggregate|\bthis second[- ]leg")
_ANOTHER_ROUND = re.compile(r"\b(?:repeat|rematch|await\w*)\b")
A_LESSER_CUP = re.compile(r"Europa|Conference League")  # to which a side drops
_A_CUP = re.compile(rf"Cup|Cop+a|Pokal|Trophy|Champions League|{A_LESSER_CUP.pattern}")
_A_LEAGUE = re.compile(
    r"Premier(?: League|ship)|[Ll]iga?\b|Serie [AB]|Ligue \d|Eredivisie|Championship|League (?:One|Two)"
    r"|\bleague\b(?![ -](?:phase|stage))"
)
_NO_PRIZE = re.compile(rf"{A_LESSER_CUP.pattern}|bottom|relegat|\b(?:down|out)\b")
GOING_THROUGH = ("are through to", "reach", "qualify for", "progress to", "advance to")
_GAIN = re.compile(
    rf" ({'|'.join(GOING_THROUGH)}|extend|go|move|climb|return|stay|remain)"
    r" ([^,]+?)(?: (?:after|with|thanks to) [^,]*\d-\d[^,]*)?\.?"
)
_ANOTHER_CLAUSE = re.compile(r"\b(?:and|but|as|while|after|if|despite|although)\b")
_AT_THE_TOP = re.compile(r"\b(?:top|first|unbeaten|clear)\b")
_WELCOME, _FAREWELL = 2, 3  # comments
_LONGEST_GAIN = 12  # words


class Round(NamedTuple):
    group: str | None = None
    name: str | None = None  # `semi-final`, `last-16`
    leg: str | None = None


class Gain(NamedTuple):
    verb: str
    what: str


def round_of(material: Material) -> Round:
    """From the sentence that welcomes the reader to this match. Later ones speak of other rounds too."""
    opening = (one for comment in material.match.comments[:_WELCOME] for one in sentences(comment.text))
    welcome = next((one for one in opening if len(sides_named(one, material)) == 2), "")
    groups, rounds = (set(pattern.findall(welcome)) for pattern in (_GROUP, _ROUND))
    if len(groups) + len(rounds) != 1:
        return Round()
    if groups:
        return Round(group=groups.pop())
    if _ANOTHER_ROUND.search(welcome):
        return Round()
    legs = {"".join(found) for found in _LEG.findall(welcome)}
    # "After a goalless first leg of this semi-final tie" is said before the second.
    sure = len(legs) == 1 and not re.search(r"(?i)\b(?:after|from|following|ahead|before)\b.*\bleg\b|\d-\d\b", welcome)
    first = not legs and _has_a_leg_to_come(material)
    return Round(name=rounds.pop().replace(" ", "-"), leg=legs.pop() if sure else "first" if first else None)


def _has_a_leg_to_come(material: Material) -> bool:
    """The last word is of a second leg, and nothing has been said of a first."""
    state, texts = material.state, [comment.text for comment in material.match.comments]
    farewell = " ".join(texts[-_FAREWELL:])
    foreseen = state.phase == "full_time" and bool(_A_LEG_TO_COME.search(farewell)) and not _DECIDED.search(farewell)
    return foreseen and not (state.aggregate or state.through or any(map(_A_LEG_PLAYED.search, texts)))


def speaks_of_the_second_leg(text: str) -> bool:
    return bool(_SECOND_LEG.search(text))


def is_of_this_competition(text: str, material: Material) -> bool:
    competition = material.state.competition
    return bool(competition and competition in text) or speaks_of_the_second_leg(text)


def is_league_news_in_a_cup(text: str, material: Material) -> bool:
    competition = material.state.competition or material.match.competition or ""
    if not _A_LEAGUE.search(text) or competition and competition in text:
        return False
    return bool(_A_CUP.search(competition) or any(round_of(material)) and not _A_LEAGUE.search(competition))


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
