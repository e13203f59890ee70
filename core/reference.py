"""What a source knows beyond the commentary. For training, evaluation and comparison; never an input to a model."""

from dataclasses import dataclass, field

from core.clock import Minute
from core.match import Match, Score, Side


@dataclass(frozen=True)
class GoldEvent:
    type: str  # an event type, or "missed_penalty"
    team: Side  # the player's own side
    player: str  # may be blank
    player_off: str | None = None
    minute: Minute | None = None
    comment_id: str | None = None
    own_goal: bool = False
    penalty: bool = False


@dataclass(frozen=True)
class Reference:
    events: tuple[GoldEvent, ...] | None = None  # None: the source has no events
    score: Score | None = None
    report: str | None = None


@dataclass(frozen=True)
class Record:
    """One match of a file, with its reference kept apart."""

    match: Match
    reference: Reference = field(default_factory=Reference)
    source_id: str = ""  # the id that the corpus and its splits use
    notes: tuple[str, ...] = field(default=(), compare=False)  # what the reader dropped or guessed, for the user
