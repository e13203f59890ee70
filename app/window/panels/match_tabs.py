"""A tab for each open match, and word of goals and red cards in those not in view."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QApplication, QTabBar

from app.bridge.open_match import OpenMatch
from app.bridge.workspace import Workspace
from app.window.events import describe
from app.window.notifier import Notifier
from app.window.panels.notices import Notices
from app.window.widgets import no_mnemonic
from core.match import Match


class MatchTabs(QTabBar):
    close_wanted = Signal(object)

    def __init__(self, workspace: Workspace, notices: Notices) -> None:
        super().__init__(tabsClosable=True, expanding=False)
        self.setAccessibleName("Open matches")
        self._workspace, self._notices = workspace, notices
        self._known: dict[str, set[str]] = {}  # the goals and red cards of each match
        self._looked_at: dict[str, Match] = {}  # each as its source had it then
        self._with_news: set[str] = set()
        self.notifier = Notifier(self)
        self.setElideMode(Qt.TextElideMode.ElideMiddle)
        self.currentChanged.connect(lambda index: workspace.view(workspace.matches[index]))
        self.tabCloseRequested.connect(lambda index: self.close_wanted.emit(workspace.matches[index]))
        workspace.opened.connect(self._redraw)
        workspace.closed.connect(self._forget)
        workspace.status_changed.connect(self._redraw)

    def _forget(self, match: OpenMatch) -> None:
        self._known.pop(match.id, None)
        self._looked_at.pop(match.id, None)
        self._with_news.discard(match.id)
        self._notices.post(f"news:{match.id}", "")
        self._redraw()

    def _redraw(self) -> None:
        matches, current = self._workspace.matches, self._workspace.current
        with QSignalBlocker(self):
            while self.count() > len(matches):
                self.removeTab(0)
            while self.count() < len(matches):
                self.addTab("")
            for index, match in enumerate(matches):
                self._look_for_news(match)
                if self.tabText(index) != (title := no_mnemonic(self._title(match))):
                    self.setTabText(index, title)
                if match is current:
                    self.setCurrentIndex(index)

    def _title(self, match: OpenMatch) -> str:
        snapshot = match.snapshot
        played = snapshot and snapshot.tracked and not snapshot.state.unplayed
        score = "{}–{}".format(*snapshot.state.score) if snapshot and played else "v"
        in_trouble = bool(match.health and match.health.status == "retrying")
        return (
            "● " * (match.id in self._with_news) + "⚠ " * in_trouble + f"{match.shown.home} {score} {match.shown.away}"
        )

    def _look_for_news(self, match: OpenMatch) -> None:
        snapshot, in_view = match.snapshot, match is self._workspace.current
        if in_view:
            self._with_news.discard(match.id)
            self._notices.post(f"news:{match.id}", "")
        if not snapshot or snapshot.tracked < len(snapshot.match.comments):
            return
        state = snapshot.whole
        big = [event for event in state.events if event.type in ("goal", "red_card")]
        known = self._known.setdefault(match.id, {event.id for event in big})
        new = [event for event in big if event.id not in known and not event.corrected]
        known.update(event.id for event in new)
        looked_at, self._looked_at[match.id] = self._looked_at.get(match.id), snapshot.inputs.match
        if not new or looked_at is snapshot.inputs.match:  # a team sheet or a club can make an old goal look new
            return
        QApplication.alert(self.window())
        score, show = f"{state.home} {state.score[0]}–{state.score[1]} {state.away}", partial(self._view, match.id)
        told = [describe(event, snapshot.match) for event in new]
        if not in_view:
            self._with_news.add(match.id)
            self._notices.post(f"news:{match.id}", f"{told[-1]}. {score}", ("Show the match", show), good_news=True)
        if not in_view or not QApplication.activeWindow():
            self.notifier.notify(score, "\n".join(told), show)

    def _view(self, match_id: str) -> None:
        """By its id, since a notification can outlive the match."""
        if match := self._workspace.find(match_id):
            self._workspace.view(match)
