"""The "to check" list."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.bridge.open_match import OpenMatch
from app.bridge.workspace import Workspace
from app.window.checks import OpenCheck, open_checks
from app.window.dialogs.event_form import EventForm
from app.window.panels.candidates import Candidates
from app.window.rows import Row, RowList
from app.window.widgets import STRETCH, abridged, action, column, row, tool
from core.tracking.corrections import confirm, delete


class CheckPanel(QWidget):
    counted = Signal(int)
    sources_picked = Signal(list, str)  # comment ids, and the id of their match
    sentence_picked = Signal(str)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.list = RowList("To check", "Nothing to check.\nDoubtful events and sentences gather here.")
        self.list.setProperty("role", "bare")
        self.accept = action(self, "It is right", self._accept)
        self.change = action(self, "Change the event…", self._change, short="Change…")
        self.delete = action(self, "Delete the event", self._delete, short="Delete")
        self.dismiss = action(self, "Dismiss", self._dismiss)
        tools = row(tool(self.accept), tool(self.change), tool(self.delete), tool(self.dismiss), STRETCH, spacing=0)
        self.candidates = Candidates()
        self.setLayout(column(self.list, self.candidates, tools, spacing=4))
        self.list.picked.connect(self._picked)
        workspace.redrawn.connect(self._redraw)

    @property
    def _chosen(self) -> OpenCheck | None:
        return self.list.chosen.value if self.list.chosen else None

    @property
    def _owner(self) -> OpenMatch | None:
        """The match whose event is chosen. In a round-up it may not be the one in view."""
        check = self._chosen
        return (
            self._workspace.find(check.match_id)
            if check and check.event and check.match_id
            else self._workspace.current
        )

    def _redraw(self) -> None:
        checks = open_checks(self._workspace.snapshot) if self._workspace.snapshot else []
        self.list.fill(
            [Row(c.subject + c.doubt, abridged(c.subject, 110), f"⚠ {c.doubt}", warning=True, value=c) for c in checks]
        )
        self._enable()
        self.counted.emit(len(checks))

    def _enable(self) -> None:
        check = self._chosen
        self.candidates.offer(check.event if check else None, self._owner)
        self.accept.setEnabled(bool(check and (check.event or check.passage_id)))
        self.change.setEnabled(bool(check and check.event))
        self.delete.setEnabled(bool(check and check.event))
        self.dismiss.setEnabled(bool(check and check.dismissals and not check.passage_id))

    def _picked(self) -> None:
        self._enable()
        if check := self._chosen:
            if check.passage_id:
                self.sentence_picked.emit(check.passage_id)
            self.sources_picked.emit(list(check.sources), check.match_id)

    def _change(self) -> None:
        if (check := self._chosen) and check.event and (match := self._owner) and match.snapshot:
            EventForm(self, match, match.snapshot, check.event, None).open()

    def _delete(self) -> None:
        if (check := self._chosen) and check.event and (match := self._owner):
            match.correct("deleting an event", delete(check.event))

    def _dismiss(self) -> None:
        if (check := self._chosen) and (match := self._workspace.current):
            match.change(
                "dismissing a doubt", dismissed=tuple(dict.fromkeys((*match.work.dismissed, *check.dismissals)))
            )

    def _accept(self) -> None:
        if (check := self._chosen) and check.event and (match := self._owner):
            match.correct("confirming an event", confirm(check.event))
        else:
            self._dismiss()
