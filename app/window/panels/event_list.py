"""The events, and the editor's last word on them."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget

from app.bridge.workspace import Workspace
from app.window.dialogs.event_form import EventForm
from app.window.events import in_order, kind_text, minute_text
from app.window.panels.candidates import Candidates
from app.window.rows import Row, RowList
from app.window.widgets import STRETCH, action, column, fill_menu, row, tool
from core.match import Comment, Match
from core.tracking import corrections
from core.tracking.state import Event
from core.tracking.timeline import UNSURE


def _row(event: Event, match: Match) -> Row:
    what = f"On for {event.player_off}" if event.player_off else kind_text(event)
    detail = f"{what} · {match.team(event.team)}" + " · ✓ checked" * event.corrected
    if event.doubts:
        # The confidence is that it happened, and would mislead beside a doubt about a name.
        detail += f"\n⚠ {' '.join(event.doubts)}" + f" Confidence {event.confidence:.0%}." * (event.confidence < UNSURE)
    title = event.player or "Unnamed player"
    return Row(event.id, title, detail, minute_text(event.minute), event, warning=bool(event.doubts))


class EventPanel(QWidget):
    sources_picked = Signal(list)  # comment ids

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._shown_id = ""
        self._scrolled: dict[str, int] = {}  # by match id
        self.list = RowList("Events", "Goals, cards and substitutions appear here.", "90+10′")
        self.list.setProperty("role", "bare")
        self.confirm = action(self, "&Confirm the event", self._confirm, "Ctrl+K", "Confirm")
        self.change = action(self, "C&hange the event…", lambda: self.ask_change(self._chosen), "F2", "Change…")
        self.delete = action(self, "&Delete the event", self._delete, short="Delete")
        self.add = action(self, "&Add an event…", lambda: self.ask_add(None), "Ctrl+Shift+E", "Add…")
        self.event_actions = [self.confirm, self.change, self.delete, self.add]
        tools = row(*map(tool, self.event_actions[:3]), STRETCH, tool(self.add), spacing=0)
        self.candidates = Candidates()
        self.setLayout(column(self.list, self.candidates, tools, spacing=4))
        self._menu = fill_menu(QMenu(self), self.event_actions)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._pop_up)
        self.list.picked.connect(self._picked)
        self.list.activated.connect(self.change.trigger)
        workspace.redrawn.connect(self._redraw)

    @property
    def _chosen(self) -> Event | None:
        return self.list.chosen.event if self.list.chosen else None

    def ask_change(self, event: Event | None) -> None:
        if event and (match := self._workspace.current) and match.snapshot:
            EventForm(self, match, match.snapshot, event, None).open()

    def ask_add(self, comment: Comment | None) -> None:
        if (match := self._workspace.current) and match.snapshot:
            EventForm(self, match, match.snapshot, None, comment).open()

    def _redraw(self) -> None:
        snapshot = self._workspace.snapshot
        newest_first = in_order(snapshot.state, snapshot.match)[::-1] if snapshot else []
        for place, event in enumerate(newest_first[:-1]):  # an assist reads best under its goal
            if event.goal_id == newest_first[place + 1].id:
                newest_first[place : place + 2] = newest_first[place + 1], event
        self._scrolled[self._shown_id] = self.list.verticalScrollBar().value()
        self.list.fill([_row(event, snapshot.match) for event in newest_first] if snapshot else [])
        if (match_id := snapshot.match.id if snapshot else "") != self._shown_id:
            self._shown_id = match_id
            self.list.doItemsLayout()  # or the bar would still have the last match's range
            self.list.verticalScrollBar().setValue(self._scrolled.get(match_id, 0))
        self._enable()

    def _enable(self) -> None:
        event = self._chosen
        self.candidates.offer(event, self._workspace.current)
        self.confirm.setEnabled(bool(event and not event.corrected))
        self.change.setEnabled(bool(event))
        self.delete.setEnabled(bool(event))
        self.add.setEnabled(bool(self._workspace.snapshot))

    def _picked(self) -> None:
        self._enable()
        if event := self._chosen:
            self.sources_picked.emit([event.comment_id] if event.comment_id else [])

    def _confirm(self) -> None:
        if (match := self._workspace.current) and (event := self._chosen):
            match.correct("confirming an event", corrections.confirm(event))

    def _delete(self) -> None:
        if (match := self._workspace.current) and (event := self._chosen):
            match.correct("deleting an event", corrections.delete(event))

    def _pop_up(self, point: QPoint) -> None:
        self._menu.popup(self.list.viewport().mapToGlobal(point))
