"""Plain text that grows to fit what is typed, with marks under it and its spelling checked."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QTextEdit

from app.window.theme import colours
from core.copy.spelling import Speller
from core.exports.report import one_line

LONGEST_PASTE = 50_000  # characters
Mark = tuple[int, int, str]  # a start, an end and a colour
_Keys, _Key = QKeySequence.StandardKey, Qt.Key


def qt_length(text: str) -> int:
    """Qt counts an emoji as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class Prose(QTextEdit):
    """As it stands, one paragraph: Enter moves on to the next field."""

    typed = Signal()
    moved = Signal()  # the user moved the caret, or came into this field
    navigated = Signal()  # by a key, or by dragging: the caret should be in sight
    left = Signal()
    refused = Signal(str)

    def __init__(self, name: str, font: QFont, line_height: int, paragraph_gap: int = 0) -> None:
        super().__init__(acceptRichText=False, undoRedoEnabled=False, tabChangesFocus=True)
        self.setPlaceholderText(f"Add a {name.lower()}")
        self.setAccessibleName(name)
        self.setProperty("role", "bare")
        self.setFont(font)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.drawing = False  # changes are the program's, not the user's
        self.misspelt: list[QTextCursor] = []
        self._paragraph = QTextBlockFormat()
        self._paragraph.setLineHeight(line_height, QTextBlockFormat.LineHeightTypes.FixedHeight.value)
        self._paragraph.setBottomMargin(paragraph_gap)
        self.textCursor().setBlockFormat(self._paragraph)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.textChanged.connect(lambda: None if self.drawing else self.typed.emit())
        self.cursorPositionChanged.connect(lambda: None if self.drawing else self.moved.emit())

    def span(self, anchor: int, position: int) -> QTextCursor:
        cursor, last = QTextCursor(self.document()), self.document().characterCount() - 1
        cursor.setPosition(min(anchor, last))
        cursor.setPosition(min(position, last), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def put_caret(self, anchor: int, position: int) -> None:
        self.drawing = True
        self.setTextCursor(self.span(anchor, position))
        self.drawing = False

    def draw(self, paragraphs: Sequence[Sequence[tuple[str, QTextCharFormat]]]) -> None:
        caret = self.textCursor().position()
        cursor, self.drawing = self.span(0, self.document().characterCount()), True
        cursor.beginEditBlock()
        cursor.removeSelectedText()
        cursor.setBlockFormat(self._paragraph)
        cursor.setBlockCharFormat(QTextCharFormat())
        for number, runs in enumerate(paragraphs):
            if number:
                cursor.insertBlock(self._paragraph, QTextCharFormat())
            for text, letters in runs:
                cursor.insertText(text, letters)
        cursor.endEditBlock()
        self.put_caret(caret, caret)

    def show_text(self, text: str) -> None:
        if text != " ".join(self.toPlainText().split()):
            self.draw([[(text, QTextCharFormat())]])

    def decorate(self, marks: Sequence[Mark], speller: Speller | None, typing: bool) -> None:
        """A word is not called misspelt while it is being typed."""
        text, selections = self.toPlainText(), []
        spans = [(qt_length(text[:a]), qt_length(text[:b])) for a, b in speller.misspelt(text)] if speller else []
        self.misspelt = [self.span(a, b) for a, b in spans if not (typing and b == self.textCursor().position())]
        wavy = QTextCharFormat()
        wavy.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        wavy.setUnderlineColor(QColor(colours().danger))
        styled = [(self.span(start, end), _paper(colour)) for start, end, colour in marks]
        for cursor, style in (*styled, *((cursor, wavy) for cursor in self.misspelt)):
            selection = QTextEdit.ExtraSelection()
            selection.cursor, selection.format = cursor, style
            selections.append(selection)
        self.setExtraSelections(selections)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and _is_the_windows(event):
            return False
        handled = super().event(event)
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            (self.moved if event.type() == QEvent.Type.FocusIn else self.left).emit()
        return handled

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (_Key.Key_Return, _Key.Key_Enter):
            if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:  # that is for suggestions
                self.enter()
        elif event.key() in (_Key.Key_PageUp, _Key.Key_PageDown):
            event.ignore()  # it is the page that scrolls
        else:
            super().keyPressEvent(event)
            if event.isAccepted() and not event.matches(_Keys.SelectAll):
                self.navigated.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if event.buttons():
            self.navigated.emit()

    def enter(self) -> None:
        self.focusNextChild()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """A dropped file is a match for the window to open."""
        return source.hasText() and not any(url.isLocalFile() for url in source.urls())

    def insertFromMimeData(self, source: QMimeData) -> None:
        if len(source.text()) > LONGEST_PASTE:
            self.refused.emit(f"That is too long to paste: the most is {LONGEST_PASTE:,} characters.")
        else:
            self.paste_text(source.text())

    def paste_text(self, text: str) -> None:
        self.insertPlainText(" ".join(pasted_lines(text)))

    def _fit(self) -> None:
        self.setFixedHeight(ceil(self.document().size().height()) + 2 * self.frameWidth())


def pasted_lines(text: str) -> list[str]:
    """Without blank lines or control characters, but with the spaces and breaks that set it apart."""
    lines = [line for line in map(one_line, text.splitlines()) if line] or [""]
    lines[0] = " " * text.startswith(" ") + lines[0]
    lines[-1] += " " * (text.endswith(" ") and bool(text.strip()))
    edges = [[""] * (bool(text.strip()) and edge in "\r\n") for edge in (text[:1], text[-1:])]
    return [*edges[0], *lines, *edges[1]]


def _is_the_windows(event: QKeyEvent) -> bool:
    """Its undo covers typing too, and on Linux a text box would take Ctrl+E, which saves the piece."""
    saving = QKeySequence(event.keyCombination()) == QKeySequence("Ctrl+E")
    return saving or event.matches(_Keys.Undo) or event.matches(_Keys.Redo)


def _paper(colour: str) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setBackground(QColor(colour))
    return style
