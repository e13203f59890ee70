"""The page's spelling, and the menu under the pointer."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction, QTextCursor
from PySide6.QtWidgets import QMenu

from app.bridge.workspace import Workspace
from app.window.editor.manuscript import Manuscript
from app.window.editor.prose import Prose
from app.window.widgets import action, fill_menu, no_mnemonic
from core.copy.spelling import Speller


class Proofing(QMenu):
    def __init__(self, workspace: Workspace, page: Manuscript, others: Sequence[QAction | QMenu | None]) -> None:
        """`others` are the entries that follow those for spelling and the clipboard."""
        super().__init__(page)
        self._workspace, self._page, self._others = workspace, page, others
        self._made_from: object = None
        for field in page.fields:
            field.customContextMenuRequested.connect(partial(self.offer, field))
        workspace.redrawn.connect(self._update)

    def offer(self, field: Prose, point: QPoint) -> None:
        under, caret = field.cursorForPosition(point), field.textCursor()
        if not _holds(caret, under):
            field.setTextCursor(under)
        self.clear()
        word = next((cursor for cursor in field.misspelt if _holds(cursor, under)), None)
        if word and self._page.speller:
            for text in self._page.speller.offers(word.selectedText()):
                self.addAction(
                    action(self, no_mnemonic(text), partial(_respell, field, word, word.selectedText(), text))
                )
            self.addAction(action(self, "Add to the dictionary", partial(self._learn, word.selectedText())))
        clipboard = [action(self, "Cut", field.cut), action(self, "Copy", field.copy)]
        for one in clipboard:
            one.setEnabled(field.textCursor().hasSelection())
        fill_menu(self, [None, *clipboard, action(self, "Paste", field.paste), None, *self._others])
        self.popup(field.viewport().mapToGlobal(point))

    def _learn(self, word: str) -> None:
        self._workspace.preferences["own_words"] = [*self._workspace.preferences["own_words"], word]
        self._update()

    def _update(self) -> None:
        if snapshot := self._workspace.snapshot:
            parts = snapshot.settings.style.spelling, snapshot.names, self._workspace.preferences["own_words"]
            if parts != self._made_from:
                self._made_from = parts
                self._page.use_speller(Speller(*parts))


def _respell(field: Prose, word: QTextCursor, wrong: str, right: str) -> None:
    """A live draft may have been drawn again while the menu was open."""
    if found := next((cursor for cursor in (word, *field.misspelt) if cursor.selectedText() == wrong), None):
        found.insertText(right)


def _holds(selection: QTextCursor, point: QTextCursor) -> bool:
    return selection.selectionStart() <= point.position() <= selection.selectionEnd()
