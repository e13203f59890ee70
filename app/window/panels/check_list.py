"""The "to check" list."""

from textwrap import shorten

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.bridge.workspace import Workspace
from app.window.checks import Check, open_checks
from app.window.panels.candidates import Candidates
from app.window.rows import Row, RowList
from app.window.widgets import STRETCH, action, column, row, tool
from core.tracking.corrections import confirm


class CheckPanel(QWidget):
    counted = Signal(int)
    sources_picked = Signal(list)  # comment ids
    sentence_picked = Signal(str)
    change_wanted = Signal(object)  # an event

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.list = RowList("To check", "Nothing to check.\nDoubtful events and sentences gather here.")
        self.list.setProperty("role", "bare")
        self.accept = action(self, "It is right", self._accept)
        self.change = action(self, "Change the event…", self._change)
        self.dismiss = action(self, "Dismiss", self._dismiss)
        tools = row(tool(self.accept), tool(self.change), tool(self.dismiss), STRETCH, spacing=0)
        self.candidates = Candidates(workspace)
        self.setLayout(column(self.list, self.candidates, tools, spacing=4))
        self.list.picked.connect(self._picked)
        workspace.redrawn.connect(self._redraw)

    @property
    def _chosen(self) -> Check | None:
        return self.list.chosen.value if self.list.chosen else None

    def _redraw(self) -> None:
        checks = open_checks(self._workspace.snapshot) if self._workspace.snapshot else []
        self.list.fill(
            [Row(c.subject + c.doubt, shorten(c.subject, 110), f"⚠ {c.doubt}", warning=True, value=c) for c in checks]
        )
        self._enable()
        self.counted.emit(len(checks))

    def _enable(self) -> None:
        check = self._chosen
        self.candidates.offer(check.event if check else None)
        self.accept.setEnabled(bool(check and (check.event or check.passage_id)))
        self.change.setEnabled(bool(check and check.event))
        self.dismiss.setEnabled(bool(check and check.dismissals and not check.passage_id))

    def _picked(self) -> None:
        self._enable()
        if (check := self._chosen) and check.event:
            self.sources_picked.emit([check.event.comment_id])
        elif check and check.passage_id:
            self.sentence_picked.emit(check.passage_id)

    def _change(self) -> None:
        if check := self._chosen:
            self.change_wanted.emit(check.event)

    def _dismiss(self) -> None:
        if (check := self._chosen) and (match := self._workspace.current):
            match.change(
                "dismissing a doubt", dismissed=tuple(dict.fromkeys((*match.work.dismissed, *check.dismissals)))
            )

    def _accept(self) -> None:
        if (check := self._chosen) and check.event and (match := self._workspace.current):
            match.correct("confirming an event", confirm(check.event))
        else:
            self._dismiss()
