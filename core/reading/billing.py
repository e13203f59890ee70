"""What a passage states of the fixture: its competition, its round, its legs, and who manages each club."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.match import Side
from core.names.mentions import Mention
from core.text import sentence_spans

A_LESSER_CUP = re.compile(r"Europa|Conference League")  # to which a side drops
A_CUP = re.compile(rf"Cup|Cop+a|Pokal|Trophy|Champions League|{A_LESSER_CUP.pattern}")
A_LEAGUE = re.compile(
    r"Premier(?: League|ship)|[Ll]iga?\b|Serie [AB]|Ligue \d|Eredivisie|Championship|League (?:One|Two)"
    r"|\bleague\b(?![ -](?:phase|stage))"
)
KINDS_OF_COMPETITION = ("Cup", "League", "Trophy", "Shield", "Vase", "Championship")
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
_THE_OTHER_LEG = re.compile(r"(?i)\b(?:after|from|following|ahead|before)\b.*\bleg\b|\d-\d\b")
_ANOTHER_ROUND = re.compile(r"\b(?:repeat|rematch|await\w*)\b")
_A_LEG_TO_COME = re.compile(r"\b(?:into|ahead of|before|for|in) the (?:second|return) leg\b(?! of| between)")
_A_LEG_PLAYED = re.compile(r"\bfirst[- ]leg\b|aggregate|\bthis second[- ]leg")
_DECIDED = re.compile(r"\b(?:(?:are|is|go|goes) (?:through|out)|reach(?:es)? the|knocked out)\b")
_AFTER_HIS_CLUB = re.compile(r" (?:boss|manager|(?:head )?coach),? ((?:[\w-]+ ){0,2}[\w-]+)")
_BEFORE_HIS_CLUB = re.compile(r"([\w-]+)['’]s? $")


class Round(NamedTuple):
    group: str | None = None
    name: str | None = None  # `semi-final`, `last-16`
    leg: str | None = None


@dataclass(frozen=True)
class Billing:
    round: Round | None = None  # by the first sentence that names both clubs; None if none does
    names_a_leg: bool = False  # beside a round, whether or not it is this one
    leg_to_come: bool = False
    leg_played: bool = False
    tie_decided: bool = False
    managers: tuple[tuple[str, Side], ...] = ()  # each word of a name: `Aldwick boss Dan Leckie`, `Leckie's Aldwick`


def names_a_competition(name: str) -> bool:
    return bool(any(kind in name for kind in KINDS_OF_COMPETITION) or A_CUP.search(name) or A_LEAGUE.search(name))


def read_billing(passage: str, mentions: Sequence[Mention]) -> Billing:
    clubs = [mention for mention in mentions if mention.side and not mention.is_person]
    of_both = (
        passage[start:end]
        for start, end in (sentence_spans(passage) if len(clubs) > 1 else ())
        if len({club.side for club in clubs if start <= club.start < end}) == 2
    )
    return Billing(
        round=next(map(_round_in, of_both), None),
        names_a_leg=bool(_LEG.search(passage)),
        leg_to_come=bool(_A_LEG_TO_COME.search(passage)),
        leg_played=bool(_A_LEG_PLAYED.search(passage)),
        tie_decided=bool(_DECIDED.search(passage)),
        managers=tuple(_managers(passage, clubs)),
    )


def _round_in(sentence: str) -> Round:
    groups, rounds = (set(pattern.findall(sentence)) for pattern in (_GROUP, _ROUND))
    if len(groups) + len(rounds) != 1:
        return Round()
    if groups:
        return Round(group=groups.pop())
    if _ANOTHER_ROUND.search(sentence):
        return Round()
    legs = {"".join(found) for found in _LEG.findall(sentence)}
    sure = len(legs) == 1 and not _THE_OTHER_LEG.search(sentence)
    return Round(name=rounds.pop().replace(" ", "-"), leg=legs.pop() if sure else None)


def _managers(passage: str, clubs: Sequence[Mention]) -> Iterator[tuple[str, Side]]:
    for club in clubs:
        named = _AFTER_HIS_CLUB.match(passage, club.end) or _BEFORE_HIS_CLUB.search(passage[: club.start][-40:])
        if named and club.side and club.kind == "team":
            yield from ((word, club.side) for word in named[1].split() if word[0].isupper())
