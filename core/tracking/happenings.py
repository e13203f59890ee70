"""What the state holds besides events: attempts, offences, injuries and context. A field is None unless it is sure."""

from dataclasses import dataclass, replace
from typing import Literal

from core.clock import Minute
from core.match import Side
from core.reading.manner import Manner
from core.reading.vocabulary import Moment, OffenceKind, Outcome, Place, Range, Sanction, Shot, Supply, Topic

Phase = Literal[
    "pre_match",
    "first_half",
    "half_time",
    "second_half",
    "extra_time",
    "shootout",
    "full_time",
    "abandoned",
    "postponed",
    "cancelled",
]


@dataclass(frozen=True, kw_only=True)
class Happening:
    id: str  # outlives new comments
    comment_id: str | None  # the comment that tells it best; None if the editor added it without one
    passage: str = ""  # the words of that comment, for the rewriter
    minute: Minute | None = None
    phase: Phase = "first_half"
    related: tuple[str, ...] = ()  # ids of other comments that tell it
    confidence: float = 1.0
    doubts: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Play(Happening):
    """One attempt at goal. Every goal, disallowed goal and missed penalty has one, which agrees with its event."""

    outcome: Outcome
    team: Side | None  # the shooter's own side, for an own goal too
    shooter: str | None  # names are as on the team sheet
    creator: str | None = None  # whose pass or first shot led to it
    stopper: str | None = None  # who stopped it, or the keeper beaten
    shot: Shot | None = None
    supply: Supply | None = None
    range: Range | None = None
    place: Place | None = None
    size: float = 1.0  # from 0, tame, to 2, a goal, the woodwork or a big chance
    shot_word: str | None = None  # the comment's own word, in lower case: `curls`, `header`
    supply_word: str | None = None
    offside: bool = False  # it did not go in, and the flag then went up
    manner: Manner = Manner()  # of its passage
    event_id: str | None = None
    corrected: bool = False

    @property
    def is_a_panenka(self) -> bool:
        return self.outcome == "goal" and self.shot == "penalty" and self.manner.panenka

    def without_its_passage(self) -> "Play":
        """For a correction that the comment's words would undo."""
        return replace(self, passage="", manner=Manner())


@dataclass(frozen=True, kw_only=True)
class Offence(Happening):
    """What lay behind a penalty, a card or a claim for a penalty."""

    team: Side | None  # the offender's
    offender: str | None
    victim: str | None = None
    kind: OffenceKind | None = None
    sanction: Sanction = "yellow"
    event_ids: tuple[str, ...] = ()  # the card, and the penalty scored or missed


@dataclass(frozen=True, kw_only=True)
class Injury(Happening):
    team: Side | None
    player: str
    out: bool = False  # he could not go on


@dataclass(frozen=True, kw_only=True)
class Context(Happening):
    """A sentence about the match's meaning or its course. `passage` is its comment up to and including it."""

    sentence: str
    topic: Topic
    side: Side | None  # None for both, or if unsure. Of the run of play: who is on top
    when: Moment
    worth: float = 1.0  # from 0, trivia, to 2, a report should have it
    even: bool = False  # of the run of play: surely neither side is on top
