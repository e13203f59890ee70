"""The inspector's window. It shows the match that is in view in the main one."""

import asyncio
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QFileDialog, QStackedWidget, QTabBar, QWidget

from app.bridge.inspecting import Inspecting
from app.bridge.model_server import ModelsFactory
from app.bridge.workspace import Workspace
from app.window.dialogs.questions import choose_files
from app.window.inspector.alignment import AlignmentView
from app.window.inspector.comparison import ComparisonView
from app.window.inspector.plan import PlanView
from app.window.inspector.plays import PlayView
from app.window.inspector.rating import RatingView
from app.window.inspector.reranking import RerankingView
from app.window.inspector.runs import RunView
from app.window.inspector.sentences import SentenceView
from app.window.inspector.tracking import TrackingView
from app.window.panels.notices import Notices
from app.window.theme import icon
from app.window.widgets import STRETCH, action, button, column, label, named, row
from core.inspection.reports import read_report


class Inspector(QWidget):
    def __init__(self, workspace: Workspace, models: ModelsFactory) -> None:
        super().__init__()
        self.setWindowIcon(icon("matchdesk"))
        self.inspecting = inspecting = Inspecting(self, workspace, models)
        self._closed = asyncio.Event()
        self.tabs, self.notices = named(QTabBar(expanding=False), "Views"), Notices()
        self.load = button("Load a re&ference report…", lambda: inspecting.tasks.start(self._load_report()))
        self.absent = label(role="muted")
        self.absent.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedWidget()
        layout = column(row(self.tabs, STRETCH, self.load), self.notices, self._pages, margin=10)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.sentences, self.reranking = SentenceView(inspecting), RerankingView(inspecting)
        self.alignment, self.comparison = AlignmentView(inspecting), ComparisonView(inspecting)
        self.tracking, self.rating, self.runs = TrackingView(inspecting), RatingView(inspecting), RunView(inspecting)
        self.plays, self.plan = PlayView(inspecting), PlanView(inspecting)
        self._views = {
            "Sentences": self.sentences,
            "Reranking": self.reranking,
            "Pseudo-labels": self.alignment,
            "Side by side": self.comparison,
            "Tracking": self.tracking,
            "Rating": self.rating,
            "Runs": self.runs,
            "Plays": self.plays,
            "Plan": self.plan,
        }
        for number, (title, view) in enumerate(self._views.items(), 1):
            self.tabs.addTab(title)
            self._pages.addWidget(view)
            self.addAction(action(self, title, partial(self.go_to, title), f"Ctrl+{number}"))
        self._pages.addWidget(self.absent)
        self.addAction(action(self, "Close", self.close, "Ctrl+W"))
        self.resize(self.screen().availableSize().boundedTo(QSize(1440, 900)))
        self.tabs.currentChanged.connect(self._redraw)
        inspecting.changed.connect(self._redraw)
        inspecting.failed.connect(partial(self.notices.announce, "failure"))

    async def run(self) -> None:
        """Returns when it has been closed and nothing of it is left running."""
        try:
            self.inspecting.refresh()
            self._redraw()
            await self._closed.wait()
        finally:
            self.hide()
            await self.inspecting.close()
            self.deleteLater()

    def go_to(self, title: str) -> None:
        self.tabs.setCurrentIndex(list(self._views).index(title))
        self.tabs.setFocus()
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()

    def closeEvent(self, _event: QCloseEvent) -> None:
        self._closed.set()

    def _redraw(self) -> None:
        match, view = self.inspecting.match, list(self._views.values())[self.tabs.currentIndex()]
        self.setWindowTitle(f"{match.shown.home} v {match.shown.away} – Inspector" if match else "Inspector")
        self.load.setEnabled(bool(match))
        if view.needs_match and not self.inspecting.workings:
            self.absent.setText("Reading the match…" if match else "Open a match in the main window to inspect it.")
            self._pages.setCurrentWidget(self.absent)
        else:
            self._pages.setCurrentWidget(view)
            view.refresh()

    async def _load_report(self) -> None:
        if match := self.inspecting.match:
            title = "Choose the report as text, or the file that the match came from"
            for path in await choose_files(self, title, QFileDialog.FileMode.ExistingFile):
                match.set_report(await asyncio.to_thread(read_report, path, match.id))
