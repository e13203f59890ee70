"""Commentary pasted from anywhere."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from app.bridge.open_match import typed_match_id
from app.bridge.workspace import Workspace
from app.window.dialogs.form import Form
from app.window.dialogs.preview import Preview
from app.window.widgets import named
from core.readers.files import TeamsUnknown, read_text
from core.reference import Record

_STAND_INS = ("Home", "Away")


def read_for_preview(read: Callable[..., list[Record]]) -> list[Record]:
    """Teams that the commentary does not name are left blank, for the user to fill in."""
    try:
        return read()
    except TeamsUnknown:
        return [_without_stand_ins(record) for record in read(*_STAND_INS)]


def _without_stand_ins(record: Record) -> Record:
    home, away = ("" if name in _STAND_INS else name for name in (record.match.home, record.match.away))
    notes = tuple(note for note in record.notes if not note.startswith("--"))  # they are about the stand-ins
    return replace(record, match=replace(record.match, home=home, away=away), notes=notes)


class PasteForm(Form):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Paste commentary", "Continue")
        self._window, self._workspace = parent, workspace
        self.text = named(QPlainTextEdit(tabChangesFocus=True), "Commentary")
        self.text.setPlaceholderText("Paste a live blog, a chat or a timeline, oldest or newest first. Minutes help.")
        self.lay_out(self.text)
        self.resize(680, 480)

    async def submit(self) -> None:
        text = self.text.toPlainText()
        records = await asyncio.to_thread(read_for_preview, lambda *teams: read_text(text, "The pasted text", *teams))
        own = [replace(record, match=replace(record.match, id=typed_match_id())) for record in records]
        self.accepted.connect(Preview(self._window, self._workspace, own, "Check the pasted match").open)
