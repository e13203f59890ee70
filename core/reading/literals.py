"""What a passage states in so many words, and no model need judge: minutes, the crowd, whose player a name is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from core.clock import Minute
from core.match import Side
from core.names.linking import Mention
from core.names.scorelines import find_scorelines
from core.reading.notation import Notation, read_notation

_MINUTE = re.compile(
    r"\b(?:in|on) the (\d{1,3})(?:st|nd|rd|th) minute|\b(?:after|on) (\d{1,3}) minutes(?! of)"
    r"|\([^\W\d][^()\d]{1,40}? (\d{1,3})(?:['’]|\s?mins?)?(?: ?\+ ?(\d{1,2}))?['’]?(?: ?(?:pen|og))?\)",
    re.I,
)
_FIGURE = r"(\d{1,3}(?:,\d{3})+|\d{2,6})(?![\d%]|[,.]\d)"
_CROWD = re.compile(
    rf"(?<!average )(?<!record )\b(?:attendance|att\b\.?|crowd of|crowd(?=:))"
    rf"(?: (?:here|today|tonight|this \w+|is|was|of))*[\s:–-]*{_FIGURE}|{_FIGURE} in attendance",
    re.I,
)
_OF_TEAM = re.compile(r"['’]s? (?:[a-z-]+ )?| (?:[a-z-]*(?:er|or|ward|back|man|captain|boss|coach|star|substitute)) ")
_TITLE_WORDS = 6


@dataclass(frozen=True)
class Literals:
    minutes: tuple[Minute, ...] = ()
    crowd: int | None = None
    members: tuple[tuple[Mention, Side], ...] = ()  # `Aldwick's Quill`, `the Aldwick striker Quill`
    bracketed: tuple[tuple[str, str], ...] = ()  # `Ryan McAllister (Macca)`
    other_clubs: bool = False  # a scoreline stands between two names, and neither is of this match
    title: bool = False  # it has hardly a word besides names and a score
    notation: Notation = Notation()


def read_literals(passage: str, mentions: tuple[Mention, ...]) -> Literals:
    crowd = _CROWD.search(passage)
    neighbours = [(one, passage[one.end : other.start], other) for one, other in pairwise(mentions)]
    lines = find_scorelines(passage, mentions)
    other_clubs = any(
        one.kind == other.kind == "stranger" and (one.end + 1, other.start - 1) == (line.start, line.end)
        for line in lines
        for one, _, other in neighbours
    )
    return Literals(
        minutes=tuple(Minute(int(m[1] or m[2] or m[3]), int(m[4] or 0)) for m in _MINUTE.finditer(passage)),
        crowd=int((crowd[1] or crowd[2]).replace(",", "")) if crowd else None,
        members=tuple(
            (person, team.side)
            for team, gap, person in neighbours
            if team.side and not team.is_person and person.is_person and _OF_TEAM.fullmatch(gap)
        ),
        bracketed=tuple(
            (one.name, other.name)
            for one, gap, other in neighbours
            if one.is_person and gap == " (" and other.kind == "stranger" and passage[other.end :].startswith(")")
        ),
        other_clubs=other_clubs,
        title=_other_words(passage, mentions) <= _TITLE_WORDS,
        notation=Notation() if other_clubs else read_notation(passage, mentions, lines),
    )


def _other_words(passage: str, mentions: Sequence[Mention]) -> int:
    words = re.finditer(r"[^\W\d]{2,}", passage)
    return sum(not any(mention.start <= word.start() < mention.end for mention in mentions) for word in words)
