"""A plan: paragraphs of points. Each point becomes a sentence or two."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from core.match import Side
from core.report.article import Kind, Quote
from core.tracking.happenings import Context, Happening, Injury, Offence, Play
from core.tracking.state import Event

Period = Literal["first_half", "second_half", "extra_time"]
Purpose = Literal[
    "lead", "meaning", "build_up", "first_half", "second_half", "extra_time", "bookings", "quotes", "ending", "crowd",
]  # fmt: skip
# How much is said: the rewriter's sentence, the plain wording, or only who and when.
Detail = Literal["full", "plain", "bare"]
Role = Literal[
    "lead", "goal", "scorers", "dismissal", "missed_penalty", "ruled_out", "chance", "claim", "booking", "injury",
    "judgement", "balance", "interval", "shootout", "closing", "context", "note", "comment", "quote", "crowd",
    "first_leg", "second_leg", "changes", "bookings", "flurry", "staff_dismissal",
]  # fmt: skip
Theme = Literal[
    "preview", "called_off", "abandoned", "so_far", "shootout", "tie", "hat_trick", "late_winner", "extra_time",
    "comeback", "rout", "double", "short_handed", "substitute", "winner", "scorers", "late_equaliser", "equaliser",
    "goalless", "dismissal", "missed_penalty", "goalkeeper", "one_half", "result",
]  # fmt: skip
KINDS: dict[Role, Kind] = {
    "lead": "lead", "goal": "goal", "scorers": "goal", "dismissal": "incident", "missed_penalty": "incident",
    "ruled_out": "incident", "chance": "chance", "claim": "incident", "booking": "incident", "injury": "incident",
    "judgement": "spell", "balance": "spell", "interval": "score", "shootout": "score", "closing": "score",
    "context": "context", "note": "context", "comment": "context", "quote": "quote", "crowd": "context",
    "first_leg": "context", "second_leg": "context", "changes": "incident", "bookings": "incident", "flurry": "chance",
    "staff_dismissal": "incident",
}  # fmt: skip


@dataclass(frozen=True)
class Storyline:
    """Something to lead on."""

    theme: Theme
    strength: float  # from 0 to 1, comparable between matches
    side: Side  # whose story it is
    player: str | None = None
    event: Event | None = None
    count: int = 0  # goals scored or made up, or saves made

    @property
    def id(self) -> str:
        return f"{self.theme}:{self.player}" if self.player else self.theme


@dataclass(frozen=True)
class Point:
    id: str  # a happening's own id, or named after the event or the job that it does
    role: Role
    side: Side | None = None
    period: Period | None = None
    place: float = 0.0  # the index of its comment
    events: tuple[Event, ...] = ()
    assumes: tuple[Event, ...] = ()  # not told here, but the words would change with them
    plays: tuple[Play, ...] = ()
    offence: Offence | None = None
    booked_for: Offence | None = None  # of a second yellow card: what brought the first
    injury: Injury | None = None
    context: Context | None = None
    quote: Quote | None = None
    text: str = ""  # a note, a comment or a crowd, as it was given
    comment_ids: tuple[str, ...] = ()  # other evidence
    detail: Detail = "full"
    verdict: bool = False  # of the run of play: it sums up a whole half, or the match
    lead_in: "Point | None" = None  # told in its first clause
    whistle: "Point | None" = None  # how its half ended, told in its last clause

    @property
    def kind(self) -> Kind:
        return KINDS[(self.lead_in or self).role]

    @property
    def clauses(self) -> list["Point"]:
        """The other points that share its sentence."""
        return [one for one in (self.lead_in, self.whistle) if one]

    @property
    def happenings(self) -> list[Happening]:
        return [one for one in (*self.plays, self.offence, self.booked_for, self.injury, self.context) if one]

    @property
    def ids(self) -> list[str]:
        """Its own, and those of all that it tells."""
        return [self.id, *(one.id for one in self.happenings), *(name for one in self.clauses for name in one.ids)]

    @property
    def sources(self) -> tuple[str, ...]:
        evidence: list[Event | Happening] = [*self.events, *self.happenings]
        related = evidence[0].related if evidence and self.kind in ("goal", "incident") else ()
        cited = (*related, *self.comment_ids, *(source for one in self.clauses for source in one.sources))
        return tuple(dict.fromkeys(filter(None, (*(one.comment_id for one in evidence), *cited))))

    @property
    def doubts(self) -> tuple[str, ...]:
        evidence: list[Event | Happening | Point] = [*self.events, *self.happenings, *self.assumes, *self.clauses]
        return tuple(dict.fromkeys(doubt for one in evidence for doubt in one.doubts))


@dataclass(frozen=True)
class Paragraph:
    purpose: Purpose
    points: tuple[Point, ...]


@dataclass(frozen=True)
class Plan:
    storylines: tuple[Storyline, ...]  # the one led on comes first
    paragraphs: tuple[Paragraph, ...]
    left_out: Mapping[str, str] = field(default_factory=dict)  # why, by happening, unless it simply lost in MMR

    @property
    def points(self) -> Iterator[Point]:
        return (point for paragraph in self.paragraphs for point in paragraph.points)
