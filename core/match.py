"""A match as it arrives: teams, team sheets and commentary. Nothing here comes from a model or from gold labels."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from core.clock import Minute

Side = Literal["home", "away"]
Score = tuple[int, int]
CalledOff = Literal["postponed", "cancelled", "abandoned"]
SIDES: tuple[Side, Side] = ("home", "away")


def opponent(side: Side) -> Side:
    return "away" if side == "home" else "home"


def text_key(text: str) -> str:
    """Names a text without holding it. Labels refer to publishers' comments by this key."""
    return hashlib.sha1(text.strip().encode(), usedforsecurity=False).hexdigest()[:12]


@dataclass(frozen=True)
class Comment:
    id: str  # stays the same when a feed edits, moves or renumbers the line
    minute: Minute | None
    text: str


@dataclass(frozen=True)
class TeamSheet:
    starters: tuple[str, ...] = ()
    bench: tuple[str, ...] = ()


@dataclass(frozen=True)
class Match:
    id: str
    home: str
    away: str
    comments: tuple[Comment, ...]  # oldest first
    home_sheet: TeamSheet | None = None  # None: read it from the commentary
    away_sheet: TeamSheet | None = None
    date: str | None = None  # ISO
    competition: str | None = None
    venue: str | None = None
    attendance: int | None = None
    first_leg: Score | None = None  # goals of tonight's home side first
    aliases: tuple[tuple[Side, str], ...] = ()  # other names the source uses for a team
    called_off: CalledOff | None = None  # the source's word, which the commentary may never give

    def team(self, side: Side) -> str:
        return self.home if side == "home" else self.away

    def sheet(self, side: Side) -> TeamSheet | None:
        return self.home_sheet if side == "home" else self.away_sheet


def make_comments(lines: Iterable[tuple[Minute | None, str]]) -> tuple[Comment, ...]:
    """Give ids to lines that have none. Identical lines stay apart; empty ones are dropped."""
    seen: Counter[str] = Counter()
    comments = []
    for minute, text in lines:
        if text := text.strip():
            key = text_key(text)
            comments.append(Comment(f"{key}-{seen[key]}", minute, text))
            seen[key] += 1
    return tuple(comments)
