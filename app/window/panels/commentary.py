"""The commentary panel."""

from dataclasses import replace

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QFrame, QMenu

from app.bridge.workspace import Workspace
from app.window.panels.comment_list import CommentList
from app.window.panels.typing_bar import TypingBar
from app.window.widgets import STRETCH, action, column, fill_menu, label, row, slider, tool
from core.match import Comment


class CommentaryPanel(QFrame):
    comment_picked = Signal(str)
    event_wanted = Signal()  # for the chosen comment

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.setProperty("role", "card")
        self.list = CommentList()
        self.typing = TypingBar(workspace)
        tip = "Sentences that the selector scores at least this high are highlighted"
        self.threshold = slider("Highlight threshold", 0, 100, tip)
        self.threshold.setFixedWidth(70)
        self._reading = label(role="muted")
        self.tell = action(self, "&Add the comment to the report", self._tell, "Ctrl+Shift+A", "Add to report")
        self.mark = action(self, "Add an event at this comment…", self.event_wanted.emit, short="Add event")
        self.retype = action(self, "Edit the comment", self._retype, short="Edit")
        self.delete = action(self, "Delete the comment", self._delete, short="Delete")
        self._own_tools = [tool(self.retype), tool(self.delete)]
        self._latest = tool(action(self, "Scroll to the newest comment", self.list.go_to_end, picture="down"))
        self._latest.hide()
        self.list.left_the_end.connect(self._latest.setVisible)
        top = row(label("Commentary", "heading"), STRETCH, self._reading, self.threshold, margin=6)
        tools = row(tool(self.tell), tool(self.mark), *self._own_tools, STRETCH, self._latest, spacing=0)
        self.setLayout(column(top, self.list, tools, self.typing, margin=6, spacing=4))
        self._menu = fill_menu(QMenu(self), [self.tell, self.mark, self.retype, self.delete])
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._pop_up)
        self.list.picked.connect(self._picked)
        self.list.selectionModel().selectionChanged.connect(self._enable)
        self.threshold.valueChanged.connect(self._set_threshold)
        self.typing.added.connect(self.list.go_to_end)
        workspace.switched.connect(self.list.go_to_end)
        workspace.redrawn.connect(self._redraw)

    @property
    def chosen(self) -> Comment | None:
        return next(iter(self.list.chosen), None)

    def _redraw(self) -> None:
        match = self._workspace.current
        typed = bool(match and match.typed)
        self.list.empty = "Type the first comment below." if typed else "No commentary yet."
        self.list.show_match(self._workspace.snapshot)
        self.threshold.setValue(round(100 * self._workspace.preferences["highlight_threshold"]))
        self._set_threshold(self.threshold.value())
        for widget in (self.typing, *self._own_tools):
            widget.setVisible(typed)
        for one in (self.retype, self.delete):
            one.setVisible(typed)
        self._enable()

    def _enable(self) -> None:
        for one in (self.tell, self.mark, self.retype, self.delete):
            one.setEnabled(bool(self.chosen))

    def _set_threshold(self, percent: int) -> None:
        self.list.threshold = self._workspace.preferences["highlight_threshold"] = percent / 100
        self._reading.setText(f"Highlight {percent}%")
        self.list.viewport().update()

    def _picked(self) -> None:
        if comment := self.chosen:
            self.comment_picked.emit(comment.id)

    def _pop_up(self, point: QPoint) -> None:
        self._menu.popup(self.list.viewport().mapToGlobal(point))

    def _tell(self) -> None:
        if (match := self._workspace.current) and (comment := self.chosen):
            match.change_piece("adding a comment", **match.work.piece.telling(comment.id))

    def _retype(self) -> None:
        if comment := self.chosen:
            self.typing.revise(comment)

    def _delete(self) -> None:
        if (match := self._workspace.current) and (comment := self.chosen):
            others = tuple(other for other in match.match.comments if other.id != comment.id)
            match.retype("deleting a comment", replace(match.match, comments=others))
