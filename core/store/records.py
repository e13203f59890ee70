"""What the store takes and gives back. Importing this loads no database code."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from core.clock import Minute
from core.clubs.details import Details, swap_correction
from core.clubs.using import with_clubs
from core.copy.pieces import FIRST_PIECE, Piece
from core.match import SIDES, Club, Comment, Match, Side, TeamSheet, opponent
from core.reference import GoldEvent
from core.report.article import Article, ArticleSettings
from core.tracking.corrections import Correction


@dataclass(frozen=True)
class Work:
    """All that the editor has done to one match. It is a value: undo is going back to an earlier one."""

    corrections: tuple[Correction, ...] = ()
    sheets: dict[Side, TeamSheet] = field(default_factory=dict)  # these override the match's own
    pieces: tuple[Piece, ...] = (Piece(),)
    in_view: str = FIRST_PIECE
    dismissed: tuple[str, ...] = ()  # doubts that the editor has ruled out
    details: Details = Details()
    minutes: dict[str, Minute | None] = field(default_factory=dict)  # by comment; these override the source's

    @property
    def piece(self) -> Piece:
        """The one in view."""
        return next((piece for piece in self.pieces if piece.id == self.in_view), self.pieces[0])

    @property
    def settings(self) -> ArticleSettings:
        return self.piece.settings

    def with_piece(self, piece: Piece) -> "Work":
        """In place of the one with its id, or else at the end; and in view."""
        pieces = {other.id: other for other in (*self.pieces, piece)}
        return replace(self, pieces=tuple(pieces.values()), in_view=piece.id)

    def with_details(self, details: Details) -> "Work":
        """When home and away change places, all that was said of a team goes with it."""
        if details.swapped == self.details.swapped:
            return replace(self, details=details)
        turned = (replace(p.settings, side=p.settings.side and opponent(p.settings.side)) for p in self.pieces)
        return replace(
            self,
            details=details,
            corrections=tuple(map(swap_correction, self.corrections)),
            sheets={opponent(side): sheet for side, sheet in self.sheets.items()},
            pieces=tuple(replace(piece, settings=new) for piece, new in zip(self.pieces, turned, strict=True)),
        )

    def overruling(self, read: Match, fixed: Match) -> "Work":
        """With what the editor changed of a file as it was opened, so that a later copy of it does not undo that."""
        times = {comment.id: comment.minute for comment in read.comments}
        minutes = {one.id: one.minute for one in fixed.comments if one.minute != times.get(one.id, one.minute)}
        work = replace(self, minutes=self.minutes | minutes)
        if (read.home, read.away) != (fixed.home, fixed.away):  # then a later copy gives only its comments
            return work
        sheets = {
            opponent(side) if self.details.swapped else side: sheet
            for side in SIDES
            if (sheet := fixed.sheet(side)) and read.sheet(side) not in (None, sheet)
        }
        stated = {name: getattr(fixed, name) for name in ("venue", "competition", "date") if getattr(read, name)}
        changed: dict[str, Any] = {name: new or "" for name, new in stated.items() if new != getattr(read, name)}
        return replace(work, sheets=self.sheets | sheets, details=replace(self.details, **changed))

    def applied_to(self, match: Match, clubs: Sequence[Club] = ()) -> Match:
        """The match that the desk works on. A team's name as typed here outranks its club's."""
        match = self.details.applied_to(match)
        if self.minutes:
            retimed = (replace(one, minute=self.minutes.get(one.id, one.minute)) for one in match.comments)
            match = replace(match, comments=tuple(retimed))
        home, away = self.sheets.get("home", match.home_sheet), self.sheets.get("away", match.away_sheet)
        match = with_clubs(replace(match, home_sheet=home, away_sheet=away), clubs)
        return replace(match, home=self.details.home or match.home, away=self.details.away or match.away)


@dataclass(frozen=True)
class WorkStep:
    id: str
    label: str
    work: Work


@dataclass(frozen=True)
class Steps:
    """What undo and redo go back to. In each, the nearest is last."""

    past: tuple[WorkStep, ...] = ()
    future: tuple[WorkStep, ...] = ()


@dataclass(frozen=True)
class StoredMatch:
    match: Match
    work: Work
    article: Article | None
    official_events: tuple[GoldEvent, ...] | None  # None: the source has no events
    feed_address: str | None
    following: bool
    summary: str
    report: str | None = None  # the published one; never an input to the desk
    article_piece: str = FIRST_PIECE  # the piece that `article` is the latest draft of
    steps: Steps = Steps()


@dataclass(frozen=True)
class LibraryEntry:
    """A row of the library: enough to list a match without loading it."""

    id: str
    home: str
    away: str
    date: str | None
    competition: str | None
    summary: str
    feed_address: str | None
    following: bool
    updated_at: datetime


@dataclass(frozen=True)
class Version:
    id: int
    name: str
    saved_at: datetime
    work: Work  # it is a version of the piece in view
    article: Article


@dataclass(frozen=True)
class EarlierCommentary:
    replaced_at: datetime
    match: Match  # whole, as it stood until then
    lost: tuple[Comment, ...]  # those that were then changed or removed
