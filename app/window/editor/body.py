"""The body of a piece. Every letter carries the passage that it was typed into, through any edit."""

import re
from collections.abc import Iterator, Sequence
from math import ceil

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QTextCharFormat, QTextFormat

from app.window.editor.prose import Prose, pasted_lines, qt_length
from app.window.theme import serif
from core.copy.document import Copy, Passage
from core.copy.retyping import Run

_OWNER = QTextFormat.Property.UserProperty


class Body(Prose):
    def __init__(self) -> None:
        super().__init__("Report", serif(16), 25, 12)
        self.setPlaceholderText("")
        self._numbers: dict[Passage, int] = {}
        self._owners: list[Passage | None] = [None]  # by number
        self._clipped: tuple[str, list[list[Run]]] = ("", [])  # what was last cut, copied or dragged

    def show_copy(self, copy: Copy) -> None:
        self._numbers, self._owners = {}, [None]
        gap = (" ", QTextCharFormat())
        paragraphs = ([run for p in group for run in (gap, (p.text, self._letters(p)))] for group in copy.paragraphs)
        self.draw([runs[1:] for runs in paragraphs])

    def adopt(self, copy: Copy) -> None:
        """The page already has this copy's words. From now on they belong to its passages."""
        self.drawing = True
        for passage, start, end in self.spans(copy.body):
            self.span(start, end).setCharFormat(self._letters(passage))
        self.drawing = False

    def open_paragraph(self, after: int) -> None:
        """An empty one for the caret, below the paragraph that has this position."""
        cursor, self.drawing = self.span(after, after), True
        cursor.movePosition(cursor.MoveOperation.EndOfBlock)
        cursor.insertBlock(cursor.blockFormat(), QTextCharFormat())
        self.put_caret(cursor.position(), cursor.position())

    def forget_clipboard(self) -> None:
        """Another match's comments mean nothing here."""
        self._clipped = ("", [])

    def spans(self, passages: Sequence[Passage]) -> Iterator[tuple[Passage, int, int]]:
        """Where each is on the page, however the editor has spaced its words."""
        text = self.toPlainText()
        tokens = [token.span() for token in re.finditer(r"\S+", text)]
        at = 0
        for passage in passages:
            if own := tokens[at : at + len(passage.text.split())]:
                yield passage, qt_length(text[: own[0][0]]), qt_length(text[: own[-1][1]])
            at += len(own)

    def runs(self, start: int = 0, end: int | None = None) -> list[list[Run]]:
        """A list for each paragraph."""
        end = self.document().characterCount() - 1 if end is None else end
        paragraphs, block = [], self.document().findBlock(start)
        while block.isValid() and block.position() <= end:
            runs: list[Run] = []
            for piece in block.textFormats():
                first = block.position() + piece.start
                if (a := max(start, first)) < (b := min(end, first + piece.length)):
                    runs.append((self.span(a, b).selectedText(), self._owners[piece.format.intProperty(_OWNER)]))
            paragraphs.append(runs)
            block = block.next()
        return paragraphs

    def enter(self) -> None:
        self.insertPlainText("\n")

    def createMimeDataFromSelection(self) -> QMimeData:
        content, cursor = super().createMimeDataFromSelection(), self.textCursor()
        self._clipped = content.text(), self.runs(cursor.selectionStart(), cursor.selectionEnd())
        return content

    def paste_text(self, text: str) -> None:
        """What was cut from this page keeps its comments."""
        cursor = self.textCursor()
        plain: list[list[Run]] = [[(line, None)] for line in pasted_lines(text)]
        paragraphs = self._clipped[1] if text == self._clipped[0] else plain
        replacing = cursor.charFormat() if cursor.hasSelection() and len(paragraphs) == 1 else QTextCharFormat()
        cursor.beginEditBlock()
        for number, runs in enumerate(paragraphs):
            if number:
                cursor.insertBlock()
            for part, owner in runs:
                cursor.insertText(part, self._letters(owner) if owner else replacing)
        cursor.endEditBlock()
        self.setTextCursor(cursor)

    def _letters(self, passage: Passage) -> QTextCharFormat:
        if passage not in self._numbers:
            self._numbers[passage] = len(self._owners)
            self._owners.append(passage)
        letters = QTextCharFormat()
        letters.setProperty(_OWNER, self._numbers[passage])
        return letters

    def _fit(self) -> None:
        """It takes the rest of the page, so that a click below the text lands in it."""
        self.setMinimumHeight(ceil(self.document().size().height()) + 2 * self.frameWidth())
