"""Find and replace, through the headline, the standfirst and the body."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextCursor, QTextDocument
from PySide6.QtWidgets import QWidget

from app.window.editor.manuscript import Manuscript
from app.window.editor.prose import Prose
from app.window.widgets import action, button, check_box, column, field, label, row, tool


class FindBar(QWidget):
    def __init__(self, page: Manuscript) -> None:
        super().__init__()
        self._page, self._field = page, page.headline
        self.wanted, self.replacement = field("Find", hint="Find"), field("Replace with", hint="Replace with")
        self.exact = check_box("Exact word", False)
        self.exact.setToolTip("Only whole words, with the same capitals")
        self.result = label(role="muted")
        self.open = action(page, "&Find and replace…", self._open, QKeySequence.StandardKey.Find)
        steps = [
            tool(action(self, "Find the previous", lambda: self.step(-1), picture="up")),
            tool(action(self, "Find the next", lambda: self.step(1), picture="down")),
        ]
        close = tool(action(self, "Close find and replace", self._close, picture="close"))
        replacing = row(self.replacement, button("Replace", self._replace), button("Replace all", self._replace_all))
        self.setLayout(column(row(self.wanted, self.result, *steps, self.exact, close), replacing, margin=6, spacing=4))
        self.wanted.textChanged.connect(lambda: self.step(0))
        self.exact.toggled.connect(lambda: self.step(0))
        self.wanted.returnPressed.connect(lambda: self.step(1))
        self.replacement.returnPressed.connect(self._replace)
        self.hide()

    def step(self, by: int) -> None:
        """Select the next or the previous, going round at the end. 0 stays on one that is already selected."""
        hits = self._hits()
        places = [self._place(field, cursor) for field, cursor in hits]
        here = self._place(self._field, self._field.textCursor())
        if not hits:
            self.result.setText("Not found" if self.wanted.text() else "")
            return
        number = sum(place < here for place in places)
        number += by if by < 0 or self._selected() else 0
        self._field, cursor = hits[number % len(hits)]
        for other in self._page.fields:
            other.put_caret(*[other.textCursor().selectionStart()] * 2)
        self._field.setTextCursor(cursor)
        self._page.reveal(self._field)
        self.result.setText(f"{number % len(hits) + 1} of {len(hits)}")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        else:
            super().keyPressEvent(event)

    def _open(self) -> None:
        self._field = next((one for one in self._page.fields if one.hasFocus()), self._page.headline)
        self.show()
        self.wanted.setText(self._field.textCursor().selectedText() or self.wanted.text())
        self.wanted.selectAll()
        self.wanted.setFocus()

    def _close(self) -> None:
        self._field.setFocus()
        self.hide()

    def _place(self, field: Prose, cursor: QTextCursor) -> tuple[int, int]:
        return self._page.fields.index(field), cursor.selectionStart()

    def _hits(self) -> list[tuple[Prose, QTextCursor]]:
        flag = QTextDocument.FindFlag
        flags = flag.FindCaseSensitively | flag.FindWholeWords if self.exact.isChecked() else flag(0)
        hits = []
        for one in self._page.fields:
            cursor = one.document().find(self.wanted.text(), 0, flags)
            while not cursor.isNull():
                hits.append((one, cursor))
                cursor = one.document().find(self.wanted.text(), cursor, flags)
        return hits

    def _selected(self) -> QTextCursor | None:
        caret = self._field.textCursor()
        ends = caret.selectionStart(), caret.selectionEnd()
        hits = (cursor for one, cursor in self._hits() if one is self._field)
        return next((cursor for cursor in hits if (cursor.selectionStart(), cursor.selectionEnd()) == ends), None)

    def _replace(self) -> None:
        if cursor := self._selected():
            cursor.insertText(self.replacement.text())
            self._field.setTextCursor(cursor)
        self.step(0)

    def _replace_all(self) -> None:
        self._page.finish()
        hits = self._hits()
        for one in self._page.fields:
            whole = one.textCursor()
            whole.beginEditBlock()
            for cursor in (cursor for other, cursor in hits if other is one):
                cursor.insertText(self.replacement.text())
            whole.endEditBlock()
        self._page.finish(alone=True)
        self.result.setText(f"{len(hits)} replaced")
