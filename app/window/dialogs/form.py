"""What all dialogs share: a title, a place for errors, and a main button whose work may take a while."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLabel, QLayout, QPushButton, QWidget

from app.bridge.tasks import Tasks
from app.window.theme import scaled_font
from app.window.widgets import Part, button, column, label


def labelled(*rows: tuple[str, QWidget | QLayout]) -> QFormLayout:
    layout = QFormLayout(horizontalSpacing=12, verticalSpacing=8)
    for title, part in rows:
        layout.addRow(title, part)
    return layout


class Form(QDialog):
    """Show it with `open` or `answer`, never `exec`. A failure is shown inside it, and what was typed stays."""

    def __init__(self, parent: QWidget, title: str, verb: str, way_out: str = "Cancel") -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(440)
        self.error = label(role="warning", wrap=True)
        self.error.hide()
        self.tasks = Tasks(self.complain)
        self.ok = button(verb, lambda: self.attempt(self._submit_and_close()), "primary")
        self.buttons = QDialogButtonBox()
        self.buttons.addButton(self.ok, QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.addButton(button(way_out, self.reject), QDialogButtonBox.ButtonRole.RejectRole)
        self.ok.setDefault(True)
        self.finished.connect(lambda: self.tasks.cancel())

    def lay_out(self, *parts: Part) -> None:
        heading = label(self.windowTitle(), wrap=True)
        heading.setFont(scaled_font(self, 1.3, bold=True))
        self.setLayout(column(heading, *parts, self.error, self.buttons, spacing=12, margin=20))

    def event(self, event: QEvent) -> bool:
        """Qt does not make a window taller for a wrapped message that appears in it, but squeezes the fields."""
        handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible() and (layout := self.layout()):
            self.resize(self.width(), max(self.height(), layout.totalMinimumHeightForWidth(self.width())))
        return handled

    def add_button(self, text: str, pressed: Callable[[], object]) -> QPushButton:
        extra = button(text, pressed)
        self.buttons.addButton(extra, QDialogButtonBox.ButtonRole.ResetRole)
        return extra

    def complain(self, message: str) -> None:
        """What a field's own note says already is not said twice."""
        noted = any(note.isVisible() and note.text() == message for note in self.findChildren(QLabel))
        self.error.setText(message and f"⚠ {message}")
        self.error.setVisible(bool(message) and not noted)

    def attempt(self, work: Coroutine[Any, Any, Any]) -> None:
        self.complain("")
        self.tasks.start(work)

    async def submit(self) -> None:
        """The main button's work. Raising MatchdeskError keeps the dialog open."""

    async def answer(self) -> bool:
        """Show it, and wait for whether it was accepted."""
        result: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self.finished.connect(lambda code: None if result.done() else result.set_result(bool(code)))
        self.open()
        return await result

    async def _submit_and_close(self) -> None:
        self.ok.setEnabled(False)
        try:
            await self.submit()
        except Exception:
            self.ok.setEnabled(True)
            raise
        self.accept()
