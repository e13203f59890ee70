"""The main window."""

import asyncio
import gc
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QMargins, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QMenu, QStackedWidget

from app.bridge.model_server import ModelsFactory
from app.bridge.open_match import OpenMatch
from app.bridge.workspace import Workspace
from app.window.dialogs.questions import Confirmation
from app.window.getting_in import GettingIn
from app.window.large_notices import LargeNotices
from app.window.match_page import MatchPage
from app.window.menus import Menus
from app.window.panels.match_tabs import MatchTabs
from app.window.panels.notices import Notices
from app.window.panels.status import StatusBar
from app.window.panels.welcome import Welcome
from app.window.theme import apply_theme, icon
from app.window.troubles import Troubles
from app.window.widgets import STRETCH, column, fill_menu, framed, menu_button, row
from core.errors import MatchdeskError

if TYPE_CHECKING:
    from app.window.inspector.window import Inspector

_FRAME = QMargins(8, 40, 8, 8)  # room for the title bar and borders, which cannot be measured until the window shows
_WAIT_FOR_LAYOUT_SECONDS = 0.6  # a slow or locked store must not keep the window from showing


class MainWindow(QMainWindow):
    def __init__(self, models: ModelsFactory) -> None:
        apply_theme("system")
        super().__init__()
        self.setAcceptDrops(True)
        self.setWindowIcon(icon("matchdesk"))
        self.workspace = workspace = Workspace(models)
        self.inspector: Inspector | None = None
        self._models = models
        self._leave = asyncio.Event()
        self.notices, self.status = Notices(), StatusBar(workspace)
        self.getting_in = GettingIn(self, workspace)
        self.tabs = MatchTabs(workspace, self.notices)
        self.welcome, self.page = Welcome(self.getting_in.ways), MatchPage(workspace, self.notices, self.status)
        self.troubles = Troubles(workspace, self.notices, self.page.export.copy)
        self.large_notices = LargeNotices(workspace, self.notices)
        self.menus = Menus(
            self, workspace, self.page, self.getting_in, self.troubles,
            set_theme=self.set_theme, inspect=self.inspect, close_match=self.close_match,
            choose_rewriter=self.large_notices.choose,
        )  # fmt: skip
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self.page)
        another = menu_button("Another match", fill_menu(QMenu(self), (way for way, _ in self.getting_in.ways)))
        self._top = framed(row(self.tabs, STRETCH, another))
        layout = column(self._top, self.notices, self._pages)
        layout.setContentsMargins(10, 0, 10, 0)
        layout.setStretch(2, 1)
        self.setCentralWidget(framed(layout))
        self.setStatusBar(self.status)
        self.resize(self.screen().availableSize().shrunkBy(_FRAME).boundedTo(QSize(1440, 900)))
        self.tabs.close_wanted.connect(self.close_match)
        workspace.switched.connect(self._switch)
        workspace.redrawn.connect(self._retitle)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        for signal in (workspace.switched, workspace.redrawn, workspace.status_changed):
            signal.emit()

    async def run(self, files: Sequence[Path] = (), demo: bool = False, offer_large: bool = False) -> None:
        """Show the window, and return when it has been closed and nothing of it is left running."""
        try:
            starting = self.workspace.tasks.start(self._recall())
            await asyncio.wait([starting], timeout=_WAIT_FOR_LAYOUT_SECONDS)
            self.show()
            self.workspace.tasks.start(self._begin(starting, files, demo, offer_large))
            await self._leave.wait()
        finally:
            self.hide()
            await self.workspace.shut_down()

    def set_theme(self, choice: str) -> None:
        self.workspace.preferences["theme"] = choice
        self._apply_theme()

    def inspect(self, view: str) -> None:
        from app.window.inspector.window import Inspector  # an editor never pays for importing it

        if not self.inspector or not self.inspector.isVisible():
            self.inspector = Inspector(self.workspace, self._models)
            self.workspace.tasks.start(self._keep_open(self.inspector))
        self.inspector.go_to(view)

    def close_match(self, match: OpenMatch | None) -> None:
        if match:
            self.workspace.tasks.start(self._close_match(match))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        self.workspace.tasks.start(self._quit())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        self.workspace.tasks.start(self.getting_in.open_files(paths))

    async def _keep_open(self, inspector: "Inspector") -> None:
        try:
            await inspector.run()
        finally:
            self.inspector = None if self.inspector is inspector else self.inspector

    async def _recall(self) -> None:
        try:
            await self.workspace.preferences.load()
            await self.workspace.house.load()
        except MatchdeskError as error:
            self.workspace.failed.emit(str(error))
        self._apply_theme()
        if layout := self.workspace.preferences["layout"]:
            self.restoreGeometry(QByteArray.fromBase64(layout["window"].encode()))
            self.page.columns.restoreState(QByteArray.fromBase64(layout["columns"].encode()))
            self.page.side.setCurrentIndex(layout["tab"])

    async def _begin(self, recalled: asyncio.Task[None], files: Sequence[Path], demo: bool, offer_large: bool) -> None:
        await recalled
        gc.freeze()  # the imports are done, and a collection that walked them all would stall the window
        self.workspace.scheduler.start()
        self.workspace.large.start()
        if offer_large:
            self.large_notices.offer()
        await self.workspace.restore()
        if demo and not files and not self.workspace.matches:
            await self.getting_in.open_demo()
        await self.getting_in.open_files(files)

    def _apply_theme(self) -> None:
        choice = self.workspace.preferences["theme"]
        self.menus.themes[choice].setChecked(True)
        apply_theme(choice)

    def _retitle(self) -> None:
        match = self.workspace.current
        self.setWindowTitle(f"{match.shown.home} v {match.shown.away} – Matchdesk" if match else "Matchdesk")

    def _switch(self) -> None:
        match = self.workspace.current
        self._pages.setCurrentWidget(self.page if match else self.welcome)
        self._top.setVisible(bool(match))
        if match and not self.tabs.hasFocus():
            entry = self.page.commentary.typing.entry
            self.page.commentary.typing.setVisible(match.typed)
            (entry if match.typed else self.page.replay.timeline).setFocus()

    async def _may_lose(self, matches: Sequence[OpenMatch], verb: str) -> bool:
        """Saves them, and asks before anything is lost."""
        self.page.report.page.finish()
        for match in matches:
            if not await match.autosave.flush():
                text = f"{match.autosave.problem}\n\nCopy or export the report first, or your changes will be lost."
                title = f"{match.shown.home} v {match.shown.away} is not saved"
                if not await Confirmation(self, title, text, f"{verb} anyway").answer():
                    return False
        return True

    async def _close_match(self, match: OpenMatch) -> None:
        if await self._may_lose([match], "Close"):
            await self.workspace.close(match)

    async def _quit(self) -> None:
        if await self._may_lose(list(self.workspace.matches), "Quit"):
            states = {"window": self.saveGeometry(), "columns": self.page.columns.saveState()}
            layout = {part: state.toBase64().toStdString() for part, state in states.items()}
            self.workspace.preferences["layout"] = {**layout, "tab": self.page.side.currentIndex()}
            self._leave.set()
