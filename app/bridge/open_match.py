"""A match that is open in the window: its commentary, the editor's work, and where its replay is."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from PySide6.QtCore import QObject, QTimer, Signal

from app.bridge.analysis import Analysis
from app.bridge.autosave import Autosave
from app.bridge.filling import filled
from app.bridge.history import History, UndoStep
from app.bridge.house import House
from app.bridge.scheduler import Scheduler
from app.bridge.snapshot import Inputs, Share, Snapshot
from app.bridge.storage import Storage
from app.bridge.tasks import Tasks, Worker
from core.errors import MatchdeskError
from core.feeds.following import Health
from core.language import check_language
from core.limits import check_match
from core.match import Match, opponent
from core.reference import Record
from core.store.records import StoredMatch, Work
from core.tracking.corrections import Correction

if TYPE_CHECKING:
    from core.store.store import Store

_TYPED = "typed:"
_MILLISECONDS_A_COMMENT = 1600


def typed_match_id() -> str:
    return _TYPED + uuid4().hex


def is_typed(match_id: str) -> bool:
    return match_id.startswith(_TYPED)


def _drafted_from(work: Work) -> Work:
    """All of the work that the writer's draft depends on."""
    return replace(work, pieces=(replace(work.piece, name="", copy=None, byline=""),), dismissed=())


class OpenMatch(QObject):
    redrawn = Signal()  # there is a new snapshot
    status_changed = Signal()  # the feed, the replay, saving or undo

    def __init__(
        self, stored: StoredMatch, scheduler: Scheduler, storage: Storage, house: House, desks: Worker, tasks: Tasks
    ) -> None:
        super().__init__(scheduler)  # a parent, or the garbage collector might destroy it on another thread
        self.id, self.match, self.work = stored.match.id, stored.match, stored.work
        self.feed_address, self.following = stored.feed_address, stored.following
        self.report = stored.report
        self.health: Health | None = None
        self.upto: int | None = None
        self.speed = 2
        self.snapshot: Snapshot | None = None
        self.tasks, self.house = tasks, house
        self.history = History(stored.steps)
        self.share_of: Callable[[str], Share | None] = lambda _match_id: None  # for a round-up; the workspace sets it
        self.autosave = Autosave(storage, tasks, self.status_changed.emit)
        self.analysis = Analysis(self._inputs, self._show, scheduler, desks, tasks)
        self._official_events = stored.official_events
        self._saved_match = stored.match  # what this window's next change is a change to
        self._saved_draft, self._saved_summary = (stored.article, stored.article_piece), stored.summary
        # Shown until the desk has caught up, which without models is never.
        self._stand_in = stored.article if stored.article_piece == stored.work.piece.id else None
        self._replay = QTimer(self)
        self._replay.timeout.connect(self._advance)

    @property
    def typed(self) -> bool:
        """Typed or pasted: the commentary is the editor's own."""
        return is_typed(self.id)

    @property
    def shown(self) -> Match:
        """With the details that the editor has changed. `match` is as its source has it."""
        return self.snapshot.match if self.snapshot else self.work.details.applied_to(self.match)

    @property
    def playing(self) -> bool:
        return self._replay.isActive()

    @property
    def position(self) -> int:
        return len(self.match.comments) if self.upto is None else self.upto

    async def settled(self) -> Snapshot:
        """A snapshot that has all the editor's work in it. It does not wait for the models."""
        while not self.analysis.idle and (not self.snapshot or self.snapshot.inputs.work != self.work):
            await self.analysis.next_snapshot()
        if not self.snapshot:
            raise MatchdeskError("This match has no report yet.")
        return self.snapshot

    def change(self, label: str, run: str = "", **parts: Any) -> None:
        """Replace parts of the work, as one step to undo."""
        if (work := replace(self.work, **parts)) != self.work:
            self.history.record(UndoStep(label, self.work), run)
            self._set_work(work)

    def change_piece(self, label: str, run: str = "", **parts: Any) -> None:
        """Replace parts of the piece in view."""
        work = self.work.with_piece(replace(self.work.piece, **parts))
        self.change(label, run and f"{work.in_view} {run}", pieces=work.pieces)

    def view_piece(self, piece_id: str) -> None:
        if piece_id != self.work.in_view:
            self._set_work(replace(self.work, in_view=piece_id))

    def correct(self, label: str, correction: Correction) -> None:
        self.change(label, corrections=(*self.work.corrections, correction))

    def retype(self, label: str, match: Match) -> None:
        check_match(match)
        check_language(match)
        self.history.record(UndoStep(label, self.work, self.match))
        self.upto = None
        self.set_match(replace(match, id=self.id))

    def travel(self, back: bool) -> None:
        """Undo, or redo."""
        if step := self.history.travel(back, self.work, self.match):
            if step.match:
                self.set_match(step.match)
            self._set_work(step.work)

    def receive(self, record: Record) -> None:
        self._official_events = record.reference.events
        self.set_match(replace(record.match, id=self.id))
        if record.reference.report:
            self.set_report(record.reference.report)

    def set_report(self, report: str) -> None:
        """The published report. Only the inspector reads it."""
        if report != self.report:
            self.report = report
            self.autosave.save("report", lambda store: store.set_report(self.id, report))
            self.analysis.refresh()

    def set_match(self, match: Match) -> None:
        self.match, events = match, self._official_events
        from_feed = self.following  # a feed sends the whole match, so there is nothing to merge

        def save(store: "Store") -> Match:
            stored = store.save_match(match, events, None if from_feed else self._saved_match)
            self._saved_match = match
            return stored

        self.autosave.save("match", save, self._take_in)
        self.seek(self.upto)

    def _take_in(self, stored: Match) -> None:
        """Show what another window has added."""
        if stored != self.match:
            self.history.take_in(self.match, stored)
            self.match = self._saved_match = stored
            self.seek(self.upto)

    def set_feed(self, address: str | None, following: bool) -> None:
        self.feed_address, self.following, self.health = address, following, None
        self.autosave.save("feed", lambda store: store.set_feed(self.id, address, following))
        self.status_changed.emit()

    def seek(self, upto: int | None) -> None:
        """Reaching the last comment ends a replay, and new comments show as they come."""
        self.upto = None if upto is None or upto >= len(self.match.comments) else max(0, upto)
        if self.upto is None:
            self._replay.stop()
        self.analysis.refresh()
        self.status_changed.emit()

    def play(self, playing: bool) -> None:
        if playing:
            self._replay.start(_MILLISECONDS_A_COMMENT // self.speed)
            self.seek(1 if self.upto is None else self.upto)
        else:
            self._replay.stop()
            self.status_changed.emit()

    def set_speed(self, speed: int) -> None:
        self.speed = speed
        self._replay.setInterval(_MILLISECONDS_A_COMMENT // speed)

    def _advance(self) -> None:
        if self.snapshot and self.position < self.snapshot.tracked:
            self.seek(self.position + 1)

    def _set_work(self, work: Work) -> None:
        if _drafted_from(work) != _drafted_from(self.work):
            self._stand_in = None
        self.work, steps = work, self.history.lasting
        self.autosave.save("work", lambda store: store.save_work(self.id, work, steps))
        self.analysis.refresh()
        self.status_changed.emit()

    def _inputs(self) -> Inputs:
        others = tuple(filter(None, map(self.share_of, self.work.piece.round_up)))
        official = self._official_events
        if official and self.work.details.swapped:
            official = tuple(replace(event, team=opponent(event.team)) for event in official)
        return Inputs(self.match, self.work, self.upto, official, others, self.house.clubs, self.house.style)

    def _show(self, snapshot: Snapshot) -> None:
        # One that lags a slider or the replay is still worth showing. One that lacks an edit would seem to undo it.
        if snapshot.inputs.work.with_piece(replace(snapshot.piece, settings=self.work.settings)) != self.work:
            return
        if snapshot.inputs.upto is None:
            if snapshot.complete:
                self._stand_in = None
                self._keep(snapshot)
                if (piece := self.work.piece).copy and piece.copy.unfilled:
                    copy = filled(piece.copy, snapshot.draft, snapshot.told_matches)
                    self._set_work(self.work.with_piece(replace(piece, copy=copy)))
                    return
            elif self._stand_in:
                draft = replace(self._stand_in, byline=snapshot.piece.byline)
                article = snapshot.article if snapshot.piece.copy else draft
                snapshot = replace(snapshot, draft=draft, article=article, suggestions=())
        self.snapshot = snapshot
        self.redrawn.emit()

    def _keep(self, snapshot: Snapshot) -> None:
        draft, state = (snapshot.draft, snapshot.piece.id), snapshot.state
        summary = "v" if state.unplayed else "{}-{}".format(*state.score)
        if draft != self._saved_draft:
            self.autosave.save("article", lambda store: store.save_article(self.id, *draft))
        if summary != self._saved_summary:
            self.autosave.save("summary", lambda store: store.set_summary(self.id, summary))
        self._saved_draft, self._saved_summary = draft, summary
