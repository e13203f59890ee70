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
Pronoun = Literal["he", "she", "they"]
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
class SquadMember:
    name: str  # in full
    pronoun: Pronoun | None = None  # None: the club's
    known_as: tuple[str, ...] = ()  # nicknames and @handles


@dataclass(frozen=True)
class Club:
    """What the editor keeps about a team from match to match. Any text but the name may be empty."""

    name: str
    short_name: str = ""
    nickname: str = ""  # as it stands in a sentence: `the Thorns`
    other_names: tuple[str, ...] = ()  # as sources write it
    ground: str = ""
    manager: str = ""
    pronoun: Pronoun | None = None  # of its players; None leaves it to the commentary
    squad: tuple[SquadMember, ...] = ()

    def pronoun_of(self, player: str) -> Pronoun | None:
        return next((member.pronoun for member in self.squad if member.name == player), None) or self.pronoun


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
    home_club: Club | None = None  # these two are from the editor's library, never from a source
    away_club: Club | None = None

    def team(self, side: Side) -> str:
        return self.home if side == "home" else self.away

    def sheet(self, side: Side) -> TeamSheet | None:
        return self.home_sheet if side == "home" else self.away_sheet

    def club(self, side: Side) -> Club | None:
        return self.home_club if side == "home" else self.away_club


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
