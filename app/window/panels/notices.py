"""Messages above the match. They never take the keyboard, and stay until dealt with."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from app.window.widgets import action, button, column, framed, label, row, tool

NoticeButton = tuple[str, Callable[[], object]]


class Notices(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.texts: dict[str, str] = {}  # by topic; a dismissed one stays here, so that it is not shown again
        self._frames: dict[str, QFrame] = {}
        self._column = column(spacing=4)
        self.setLayout(self._column)
        self.hide()

    def post(self, topic: str, text: str, *choices: NoticeButton, good_news: bool = False) -> None:
        """It takes the place of the last on its topic. An empty text withdraws that."""
        if self.texts.get(topic, "") == text:
            return
        self._remove(topic)
        self.texts[topic] = text
        if text:
            message = label(text if good_news else f"⚠  {text}", wrap=True)
            message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            layout = row(message, *(button(title, chosen) for title, chosen in choices))
            layout.setStretch(0, 1)
            layout.setContentsMargins(12, 4, 4, 4)
            frame = self._frames[topic] = framed(layout, "news" if good_news else "notice")
            layout.addWidget(tool(action(frame, "Dismiss", partial(self._remove, topic), picture="close")))
            self._column.addWidget(frame)
            self.show()

    def announce(self, topic: str, text: str, *choices: NoticeButton, good_news: bool = False) -> None:
        """As `post`, but shown even if the same was dismissed before."""
        self.texts.pop(topic, None)
        self.post(topic, text, *choices, good_news=good_news)

    def _remove(self, topic: str) -> None:
        if frame := self._frames.pop(topic, None):
            frame.hide()
            frame.deleteLater()
        self.setVisible(bool(self._frames))
