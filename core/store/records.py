"""What the store takes and gives back. Importing this loads no database code."""

from dataclasses import dataclass, field
from datetime import datetime

from core.article.edits import Edits
from core.match import Comment, Match, Side, TeamSheet
from core.reference import GoldEvent
from core.report.article import Article, ArticleSettings
from core.tracking.corrections import Correction


@dataclass(frozen=True)
class Work:
    """All that the editor has done to one match. It is a value: undo is going back to an earlier one."""

    corrections: tuple[Correction, ...] = ()
    sheets: dict[Side, TeamSheet] = field(default_factory=dict)  # these override the match's own
    edits: Edits = field(default_factory=Edits)
    settings: ArticleSettings = field(default_factory=ArticleSettings)
    dismissed: tuple[str, ...] = ()  # doubts about the score, and disagreements with the source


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
    work: Work
    article: Article


@dataclass(frozen=True)
class EarlierCommentary:
    replaced_at: datetime
    match: Match  # whole, as it stood until then
    lost: tuple[Comment, ...]  # those that were then changed or removed
