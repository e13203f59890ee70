"""The commentary panel."""

from dataclasses import replace

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QFrame, QMenu

from app.bridge.open_match import OpenMatch
from app.bridge.workspace import Workspace
from app.window.panels.comment_list import CommentList
from app.window.panels.typing_bar import TypingBar
from app.window.telling import why_not_added
from app.window.widgets import STRETCH, action, column, fill_menu, label, row, slider, tool
from core.match import Comment


class CommentaryPanel(QFrame):
    comment_picked = Signal(str)
    told = Signal(str)  # why nothing was added, or blank
    event_wanted = Signal()  # for the chosen comment

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._other_id = ""  # another match of the round-up in view, whose commentary is on show
        self.setProperty("role", "card")
        self.list = CommentList()
        self.typing = TypingBar(workspace)
        tip = "Raise it to highlight only the sentences most worth reporting"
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
        self.whose = label(role="warning", wrap=True)
        self.whose.setContentsMargins(6, 0, 6, 0)
        tools = row(tool(self.tell), tool(self.mark), *self._own_tools, STRETCH, self._latest, spacing=0)
        self.setLayout(column(top, self.whose, self.list, tools, self.typing, margin=6, spacing=4))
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

    @property
    def _other(self) -> OpenMatch | None:
        match = self._workspace.current
        return self._workspace.find(self._other_id) if match and self._other_id in match.work.piece.round_up else None

    def light(self, comment_ids: list[str], match_id: str = "") -> None:
        """In a round-up, it turns to the commentary of their match."""
        had, self._other_id = self._other, match_id
        if self._other is not had:
            self._redraw()
        self.list.light(comment_ids)

    def _redraw(self) -> None:
        match, other = self._workspace.current, self._other
        self._other_id = other.id if other else ""
        typed = bool(match and match.typed and not other)
        self.whose.setText(f"From {other.shown.home} v {other.shown.away}" if other else "")
        self.whose.setVisible(bool(other))
        self.list.empty = "Type the first comment below." if typed else "No commentary yet."
        self.list.show_match(other.snapshot if other else self._workspace.snapshot)
        self.threshold.setValue(round(100 * self._workspace.preferences["highlight_threshold"]))
        self._set_threshold(self.threshold.value())
        for widget in (self.typing, *self._own_tools):
            widget.setVisible(typed)
        for one in (self.retype, self.delete):
            one.setVisible(typed)
        self._enable()

    def _enable(self) -> None:
        for one in (self.tell, self.mark, self.retype, self.delete):
            one.setEnabled(bool(self.chosen) and (one is self.tell or not self._other))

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
            self._workspace.tasks.start(self._add_to_piece(match, comment.id))

    async def _add_to_piece(self, match: OpenMatch, comment_id: str) -> None:
        before = await match.settled()
        match.change_piece("adding a comment", **match.work.piece.telling(comment_id))
        after = await match.settled()
        if match is self._workspace.current and after.piece.id == before.piece.id:
            self.told.emit(why_not_added(comment_id, before, after))

    def _retype(self) -> None:
        if comment := self.chosen:
            self.typing.revise(comment)

    def _delete(self) -> None:
        if (match := self._workspace.current) and (comment := self.chosen):
            others = tuple(other for other in match.match.comments if other.id != comment.id)
            match.retype("deleting a comment", replace(match.match, comments=others))
