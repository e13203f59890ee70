"""The state of a match: what the panel shows and the article rests on."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from core.clock import Minute
from core.match import Match, Score, Side, opponent
from core.reading.billing import Round
from core.reading.decisions import Ground
from core.tracking.happenings import Context, Injury, Offence, Phase, Play

EventType = Literal["goal", "assist", "yellow_card", "red_card", "substitution"]
IncidentType = Literal["disallowed_goal", "missed_penalty", "rescinded_card", "staff_card"]
_PLAY_FIELDS = "outcome shooter team creator stopper shot supply range place offside corrected".split()


@dataclass(frozen=True)
class OtherReading:
    """Another reading of a doubtful event, for the editor to choose."""

    player: str
    team: Side
    own_goal: bool = False


@dataclass(frozen=True)
class Event:
    """An event, or an incident: something worth telling that does not count, such as a disallowed goal."""

    id: str
    type: EventType | IncidentType
    team: Side  # the player's own side, for an own goal too
    player: str | None
    comment_id: str | None  # the evidence; None if the editor added the event without one
    minute: Minute | None = None
    player_off: str | None = None
    own_goal: bool = False
    penalty: bool = False
    second_yellow: bool = False
    confidence: float = 1.0
    doubts: tuple[str, ...] = ()  # plain sentences; any one of them flags the event
    corrected: bool = False  # confirmed, changed or added by the editor
    phase: Phase = "first_half"
    goal_id: str | None = None  # of an assist: the goal it made
    related: tuple[str, ...] = ()  # ids of later comments about the same moment
    overturned: bool = False  # of a disallowed goal: it was given first
    off_pitch: bool = False  # of a card: shown to a substitute, or to a player already taken off
    candidates: tuple[OtherReading, ...] = ()  # the likeliest first

    @property
    def scoring_side(self) -> Side:
        return opponent(self.team) if self.own_goal else self.team


@dataclass(frozen=True)
class Ruling:
    """What is stated of the decision behind an event."""

    ground: Ground | None = None  # for ruling a goal out
    reviewed: bool = False  # VAR had a part in it; for a penalty, more than a quick check
    sent_off: bool = False  # of a card for the staff


@dataclass(frozen=True)
class Kick:
    """One penalty of a shoot-out."""

    team: Side
    taker: str | None
    scored: bool
    comment_id: str


@dataclass(frozen=True)
class State:
    home: str
    away: str
    score: Score = (0, 0)
    events: tuple[Event, ...] = ()
    incidents: tuple[Event, ...] = ()
    shootout: Score | None = None
    kicks: tuple[Kick, ...] = ()  # those of the shoot-out that were found, in order
    aggregate: Score | None = None
    through: Side | None = None  # who won the tie or the shoot-out, once that is known
    phase: Phase = "pre_match"
    extra_time: bool = False
    clock: Minute | None = None
    on_pitch: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    doubts: tuple[str, ...] = ()  # about the match as a whole
    phases: tuple[Phase, ...] = ()  # the phase in which each comment was written
    plays: tuple[Play, ...] = ()  # these four are in match order
    offences: tuple[Offence, ...] = ()
    injuries: tuple[Injury, ...] = ()
    context: tuple[Context, ...] = ()
    competition: str | None = None  # these three are from the match's details, or else from its commentary
    venue: str | None = None
    attendance: int | None = None
    round: Round = Round()
    managers: frozenset[tuple[str, Side]] = frozenset()  # each word of a name that is given as a club's manager's
    rulings: Mapping[str, Ruling] = field(default_factory=dict, hash=False)  # by event id

    def ruling(self, event: Event) -> Ruling:
        return self.rulings.get(event.id, Ruling())

    @property
    def goals(self) -> list[Event]:
        return [event for event in self.events if event.type == "goal"]

    @property
    def finished(self) -> bool:
        return self.phase in ("full_time", "abandoned") or self.unplayed

    @property
    def unplayed(self) -> bool:
        """There is no score to give, not even 0-0."""
        return self.phase in ("postponed", "cancelled")


def state_json(state: State, match: Match) -> dict[str, Any]:
    """The published form of a state. Comment indexes exist only here."""
    index = {comment.id: number for number, comment in enumerate(match.comments)}

    def row(event: Event) -> dict[str, Any]:
        return {
            "type": event.type,
            "team": event.team,
            "player": event.player,
            "player_off": event.player_off,
            "minute": str(event.minute) if event.minute else None,
            "comment": index.get(event.comment_id or ""),
            "own_goal": event.own_goal,
            "penalty": event.penalty,
            "second_yellow": event.second_yellow,
            "confidence": round(event.confidence, 3),
            "flagged": bool(event.doubts),
            "doubts": list(event.doubts),
            "corrected": event.corrected,
            "candidates": [asdict(candidate) for candidate in event.candidates],
        }

    def play_row(play: Play) -> dict[str, Any]:
        return {
            **{name: getattr(play, name) for name in _PLAY_FIELDS},
            "minute": str(play.minute) if play.minute else None,
            "comment": index.get(play.comment_id or ""),
            "size": round(play.size, 2),
            "confidence": round(play.confidence, 3),
        }

    return {
        "home": state.home,
        "away": state.away,
        "score": list(state.score),
        "shootout": list(state.shootout) if state.shootout else None,
        "aggregate": list(state.aggregate) if state.aggregate else None,
        "through": state.through,
        "phase": state.phase,
        "doubts": list(state.doubts),
        "incidents": [row(incident) for incident in state.incidents],
        "events": [row(event) for event in state.events],
        "plays": [play_row(play) for play in state.plays],
    }
