"""System notifications, for news that the editor would otherwise miss."""

from collections.abc import Callable

from PySide6.QtWidgets import QSystemTrayIcon, QWidget

from app.window.theme import icon

_NO_MARKUP = str.maketrans("<>", "‹›")  # some Linux desktops read a notification as HTML, and others as text


class Notifier(QSystemTrayIcon):
    """Qt sends them from a tray icon, which appears with the first."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(icon("matchdesk"), window)
        self.setToolTip("Matchdesk")
        self._window = window
        self._on_click: Callable[[], object] = lambda: None
        self.messageClicked.connect(self._clicked)
        self.activated.connect(self._clicked)

    def notify(self, title: str, text: str, on_click: Callable[[], object]) -> None:
        self._on_click = on_click
        if self.isSystemTrayAvailable():
            self.show()
        self.showMessage(title.translate(_NO_MARKUP), text.translate(_NO_MARKUP), self.icon())

    def _clicked(self) -> None:
        self._on_click()
        window = self._window.window()
        if window.isMinimized():
            window.showNormal()
        window.raise_()
        window.activateWindow()
