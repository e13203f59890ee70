"""What a passage states in so many words, and no model need judge: minutes, the crowd, whose player a name is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from core.clock import Minute
from core.match import Side
from core.names.mentions import Mention
from core.names.scorelines import Scoreline, find_scorelines
from core.reading.billing import Billing, read_billing
from core.reading.decisions import Decisions, read_decisions
from core.reading.manner import Manner, read_manner
from core.reading.notation import LABEL, Notation, read_notation
from core.text import sentences

_MINUTE = re.compile(
    r"\b(?:in|on) the (\d{1,3})(?:st|nd|rd|th) minute|\b(?:after|on) (\d{1,3}) minutes(?! of)"
    r"|\([^\W\d][^()\d]{1,40}? (\d{1,3})(?:['’]|\s?mins?)?(?: ?\+ ?(\d{1,2}))?['’]?(?: ?(?:pen|og))?\)",
    re.I,
)
_FIGURE = r"(\d{1,3}(?:,\d{3})+|\d\d? \d{3}|\d{2,6})(?![\d%k]|[,.]\d| players| per ?cent)"
_CROWD = re.compile(
    r"\b(?:attendance|att\b\.?|crowd of|crowd(?=:| is\b))"
    rf"(?: (?:here|today|tonight|this \w+|is|was|of))*[\s:–-]*{_FIGURE}|{_FIGURE} in attendance(?! from)",
    re.I,
)
_ANOTHER_CROWD = re.compile(
    r"\b(?:average|record|away) $|\b(?:last (?:season|year|week)|next|hop\w+)\b[^.!?,]*$",
    re.I,
)
_OF_TEAM = re.compile(
    r"['’]s? (?:[a-z-]+ )?| (?:[a-z-]*(?:keeper|stopper|skipper|defender|midfielder|winger|striker|attacker|maker"
    r"|scorer|player|manager|youngster|teenager|ward|back|man|captain|boss|coach|star|substitute)) "
)
_AN_ASIDE = re.compile(r"\bwho\b[^,.!?]*$|, (?:booked|cautioned|introduced|brought|sent on|on as|having)\b[^,.!?]*$")
_POSITION = re.compile(
    r"\b(?:skipper|captain|(?:goal)?keeper|defender|midfielder|winger|striker|forward|[a-z]+-back|sub(?:stitute)?)"
    r",? @?$",
    re.I,
)
_BOOKED = re.compile(r" (?:was|were|ha(?:s|ve)(?: since| also)? been)(?: also| both)? (?:booked|cautioned)\b")
_END = re.compile(
    r"\b(?:full[- ]time|(?:final|last) whistle|(?<!at the )end(?:s| of)? (?:the|this|today's) (?:match|game)"
    r"|(?:match|game|it)(?: is|['’]s| has) (?:all |just )?(?:over\b(?! the)|ended|finished))",
    re.I,
)
_THROUGH = re.compile(r"\b(?:(?:are|is|go|goes) (?:through|out)|advance|progress|qualif|reach|knock\w* out)", re.I)
_NOT_YET = re.compile(
    r"\b(?:until|before|from|almost|nearly|not|if|surely|wait\w*|approach\w*|close|left|want\w*)\b", re.I
)
_STATISTIC = re.compile(r"\b(?:shots|attempts|corners|corner kicks|fouls|offsides|possession)\b[^.!?]{0,40}$", re.I)
_TITLE_WORDS = 6


@dataclass(frozen=True)
class Literals:
    minutes: tuple[Minute, ...] = ()
    crowd: int | None = None
    members: tuple[tuple[Mention, Side], ...] = ()  # `Aldwick's Quill`, `the Aldwick striker Quill`
    players: tuple[Mention, ...] = ()  # `their skipper Quill`
    booked: tuple[Mention, ...] = ()  # `Quill was booked`, at some time
    counts: tuple[Scoreline, ...] = ()  # they follow the name of a statistic
    speaks_of_end: bool = False  # of the match, and not as something to come
    speaks_of_going_through: bool = False
    tags: tuple[Mention, ...] = ()  # `#UTA`, `MOTM:`: they look like names, and are nobody's
    bracketed: tuple[tuple[str, str], ...] = ()  # `Ryan McAllister (Macca)`
    other_clubs: bool = False  # a scoreline stands between two names, and neither is of this match
    title: bool = False  # it has hardly a word besides names and a score
    notation: Notation = Notation()
    decisions: Decisions = Decisions()
    billing: Billing = Billing()
    manner: Manner = Manner()


def read_literals(passage: str, mentions: tuple[Mention, ...]) -> Literals:
    crowd = next(
        (one for one in _CROWD.finditer(passage) if not _ANOTHER_CROWD.search(passage[: one.start()][-40:])), None
    )
    neighbours = [(one, passage[one.end : other.start], other) for one, other in pairwise(mentions)]
    lines = find_scorelines(passage, mentions)
    other_clubs = any(
        one.kind == other.kind == "stranger" and (one.end + 1, other.start - 1) == (line.start, line.end)
        for line in lines
        for one, _, other in neighbours
    )
    return Literals(
        minutes=tuple(
            Minute(int(m[1] or m[2] or m[3]), int(m[4] or 0))
            for m in _MINUTE.finditer(passage)
            if m[3] or not _is_recalled(passage, m)
        ),
        crowd=int(re.sub("[, ]", "", crowd[1] or crowd[2])) if crowd else None,
        members=tuple(
            (person, team.side)
            for one, gap, other in neighbours
            for team, person in [(one, other)] * bool(_OF_TEAM.fullmatch(gap)) + [(other, one)] * (gap == " of ")
            if team.side and not team.is_person and person.is_person
            if not re.search(r"\b(?:former |ex[- ])$", passage[: team.start][-8:], re.I)
        ),
        players=tuple(m for m in mentions if m.is_person and _has_position(passage[: m.start][-40:])),
        booked=tuple(m for m in mentions if m.is_person and _BOOKED.match(passage, m.end)),
        counts=tuple(line for line in lines if not line.oriented and _STATISTIC.search(passage, 0, line.start)),
        speaks_of_end=bool(_END.search(passage))
        and any(_END.search(one) and not _NOT_YET.search(one) for one in sentences(passage)),
        speaks_of_going_through=bool(_THROUGH.search(passage)),
        tags=tuple(m for m in mentions if m.kind == "stranger" and _is_tag(passage, m)),
        bracketed=tuple(
            (one.name, other.name)
            for one, gap, other in neighbours
            if one.is_person and gap == " (" and other.kind == "stranger" and passage[other.end :].startswith(")")
        ),
        other_clubs=other_clubs,
        title=_other_words(passage, mentions) <= _TITLE_WORDS,
        notation=Notation() if other_clubs else read_notation(passage, mentions, lines),
        decisions=read_decisions(passage),
        billing=read_billing(passage, mentions),
        manner=read_manner(passage),
    )


def _is_recalled(passage: str, minute: re.Match[str]) -> bool:
    """`Quill, who came on in the 70th minute, heads home`."""
    return bool(_AN_ASIDE.search(passage[: minute.start()][-80:])) and passage[minute.end() :].startswith(",")


def _has_position(before: str) -> bool:
    return bool(_POSITION.search(before)) and not re.search(r"\b(?:former|ex)\b", before, re.I)


def _is_tag(passage: str, mention: Mention) -> bool:
    abbreviated = re.match(r"[A-Z]{2,4}:", passage[mention.start : mention.end + 1])
    label = LABEL.match(passage)
    return bool(abbreviated or label and mention.end <= label.end()) or passage[: mention.start].endswith("#")


def _other_words(passage: str, mentions: Sequence[Mention]) -> int:
    words = re.finditer(r"[^\W\d]{2,}", passage)
    return sum(not any(mention.start <= word.start() < mention.end for mention in mentions) for word in words)
