"""The commentary as it stood before each change that took something from it."""

from dataclasses import replace

from PySide6.QtGui import QColor, QTextCharFormat
from PySide6.QtWidgets import QTextEdit, QWidget

from app.bridge.open_match import OpenMatch, typed_match_id
from app.bridge.workspace import Workspace
from app.window.dialogs.form import Form
from app.window.rows import Row, RowList
from app.window.theme import colours
from app.window.widgets import column, label, named, row
from core.reference import Record
from core.store.records import EarlierCommentary


def _row(number: int, earlier: EarlierCommentary) -> Row:
    change = f"{len(earlier.lost)} then changed or removed" if earlier.lost else "the order or details then changed"
    title = f"Until {earlier.replaced_at.astimezone():%d %b, %H:%M:%S}"
    return Row(str(number), title, f"Comments: {len(earlier.match.comments)} · {change}", value=earlier)


class EarlierCommentaryForm(Form):
    def __init__(self, parent: QWidget, workspace: Workspace, match: OpenMatch) -> None:
        super().__init__(parent, "Earlier commentary", "Restore", "Close")
        self._workspace, self._match = workspace, match
        self.list = RowList("Earlier commentary", "Nothing has been changed in this commentary or removed from it.")
        self.text = named(QTextEdit(readOnly=True), "Comments")
        self.separately = self.add_button("Open as another match", lambda: self.attempt(self._open_separately()))
        key = "Underlined: not in the present commentary." + " Restoring stops following the feed." * match.following
        body = row(self.list, column(self.text, label(key, "muted")), spacing=16)
        body.setStretch(0, 2)
        body.setStretch(1, 3)
        self.lay_out(body)
        self.resize(980, 580)
        self.list.picked.connect(self._show)
        self._show()
        self.tasks.start(self._load())

    @property
    def _chosen(self) -> EarlierCommentary | None:
        return self.list.chosen.value if self.list.chosen else None

    async def _load(self) -> None:
        await self._match.autosave.flush()
        found = await self._workspace.storage.run(lambda store: store.earlier_commentary(self._match.id))
        self.list.fill([_row(number, earlier) for number, earlier in enumerate(found)])
        self.list.setCurrentRow(0)
        self._show()

    def _show(self) -> None:
        earlier, present, c = self._chosen, set(self._match.match.comments), colours()
        for one in (self.ok, self.separately):
            one.setEnabled(bool(earlier))
        self.text.clear()
        cursor, gone_at = self.text.textCursor(), []
        for comment in earlier.match.comments if earlier else ():
            style, gone = QTextCharFormat(), comment not in present
            style.setFontUnderline(gone)
            style.setForeground(QColor(c.accent if gone else c.text))
            gone_at += [cursor.position()] * gone
            cursor.insertText(f"{comment.minute}'  {comment.text}\n" if comment.minute else f"{comment.text}\n", style)
        cursor.setPosition(gone_at[0] if gone_at else 0)
        self.text.setTextCursor(cursor)

    async def _open_separately(self) -> None:
        if earlier := self._chosen:
            await self._workspace.add(Record(replace(earlier.match, id=typed_match_id())))
            self.accept()

    async def submit(self) -> None:
        if earlier := self._chosen:
            self._workspace.feeds.stop(self._match)  # or its next reply would undo this
            self._match.retype("restoring the commentary", earlier.match)
