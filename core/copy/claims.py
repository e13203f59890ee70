"""What the state said when a passage was written, kept so that a later change to it can be noticed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from core.match import Match, Score
from core.names.linking import Linker
from core.report.article import Kind
from core.text import words
from core.tracking.state import Event, State

NameOf = Literal["team", "player", "venue", "competition"]
RESULT = "result"
_OF_THE_RESULT = re.compile(
    r"(?i)\b(?:winner|won it|held on(?! to (?:an?|the ball)\b)|the (?:win|victory|draw|defeat)|seal\w*|finished \d)"
)
_CLAIMED = ("goal", "red_card", "yellow_card", "disallowed_goal", "missed_penalty")


@dataclass(frozen=True)
class ToldMatch:
    """A match that the copy tells of. A round-up has several."""

    match: Match
    state: State
    linker: Linker

    @property
    def names(self) -> dict[str, NameOf]:
        match, state = self.match, self.state
        named: list[tuple[str | None, NameOf]] = [(match.home, "team"), (match.away, "team")]
        named += [(player.name, "player") for player in self.linker.players]
        named += [(match.venue or state.venue, "venue"), (match.competition or state.competition, "competition")]
        return {name: what for name, what in named if name}


@dataclass(frozen=True)
class KnownName:
    match_id: str
    text: str
    of: NameOf = field(default="player", compare=False)


@dataclass(frozen=True)
class Claim:
    match_id: str
    what: str  # an event's type, or RESULT
    player: str | None = None
    comment_id: str | None = None
    score: Score | None = None  # after the goal, or of the match
    finished: bool = False  # of the match


def all_names(told_matches: Sequence[ToldMatch]) -> tuple[KnownName, ...]:
    return tuple(KnownName(one.match.id, *name) for one in told_matches for name in one.names.items())


def names(text: str, player: str | None) -> bool:
    """Whether the text has the player's last name."""
    return bool(set(words(player or "")[-1:]) & set(words(text)))


def gives_the_result(text: str) -> bool:
    return bool(_OF_THE_RESULT.search(text))


def is_cited(event: Event, sources: Sequence[str]) -> bool:
    return not {event.comment_id, *event.related}.isdisjoint(sources)


def claimed_events(told_match: ToldMatch) -> Iterator[tuple[Event, Claim]]:
    home = away = 0
    for event in (*told_match.state.events, *told_match.state.incidents):
        if event.type == "goal":
            home, away = home + (event.scoring_side == "home"), away + (event.scoring_side == "away")
        if event.type in _CLAIMED:
            score = (home, away) if event.type == "goal" else None
            yield event, Claim(told_match.match.id, event.type, event.player, event.comment_id, score)


def match_told_in(text: str, match_id: str | None, told_matches: Sequence[ToldMatch]) -> ToldMatch:
    """The match that a passage is about: the one that it was written for, or else the one with most of its names."""

    def fit(told_match: ToldMatch) -> tuple[bool, int]:
        named = [mention.kind for mention in told_match.linker.mentions(text)]
        return told_match.match.id == match_id, named.count("player") + named.count("team")

    return max(told_matches, key=fit) if len(told_matches) > 1 else told_matches[0]


def claims_of(text: str, sources: Sequence[str], kind: Kind, told_match: ToldMatch) -> tuple[Claim, ...]:
    state = told_match.state

    def rests_on(event: Event) -> bool:
        if kind == "lead" or not sources:
            return event.type != "yellow_card" and names(text, event.player)
        return is_cited(event, sources) and (kind in ("goal", "incident") or names(text, event.player))

    result = [Claim(told_match.match.id, RESULT, score=state.score, finished=state.finished)]
    result *= kind == "lead" or gives_the_result(text)
    return (*result, *(claim for event, claim in claimed_events(told_match) if rests_on(event)))
