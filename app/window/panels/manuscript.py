"""The article as a page that is edited in place. A change stays within one sentence, so each keeps its sources."""

from dataclasses import dataclass, replace
from uuid import uuid4

from PySide6.QtCore import QEvent, QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)  # fmt: skip
from PySide6.QtWidgets import QTextEdit

from app.window.theme import colours, serif
from core.report.article import Article, Sentence

HEADLINE = "headline"
_MEASURE = 620  # pixels: about seventy characters
_AUTOSAVE_MILLISECONDS = 600
_Keys = QKeySequence.StandardKey
_BACKWARD, _FORWARD = (_Keys.DeleteStartOfWord,), (_Keys.Delete, _Keys.DeleteEndOfWord, _Keys.DeleteEndOfLine)


@dataclass
class _Span:
    sentence: Sentence
    start: int
    end: int


class Manuscript(QTextEdit):
    chosen_changed = Signal()
    picked = Signal()  # the user moved to another sentence
    written = Signal(object, str, object)  # a sentence, its new text, and for a new sentence the one before it

    def __init__(self) -> None:
        super().__init__(acceptRichText=False, undoRedoEnabled=False, tabChangesFocus=True)
        self.setAccessibleName("Report")
        self.setProperty("role", "bare")
        self.setAcceptDrops(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._article: Article | None = None
        self._spans: list[_Span] = []
        self._chosen_id: str | None = None
        self._lit: set[str] = set()
        self._typing: _Span | None = None
        self._sent = ""  # what the sentence being typed in was last saved as
        self._new: tuple[Sentence, Sentence] | None = None  # one not yet saved, and the one before it
        self._length, self._drawing = 0, False
        self._touched = False  # the page may differ from the article, as when typing is undone at once
        self._pause = QTimer(self, singleShot=True, interval=_AUTOSAVE_MILLISECONDS)
        self._pause.timeout.connect(self.save)
        self.textChanged.connect(self._typed)
        self.cursorPositionChanged.connect(self._moved)

    @property
    def chosen(self) -> Sentence | None:
        """The headline counts as a sentence, with the id HEADLINE."""
        return next((span.sentence for span in self._spans if span.sentence.id == self._chosen_id), None)

    def show_article(self, article: Article | None) -> None:
        if article != self._article or self._touched and not self._typing:
            self._article = article
            self._draw()

    def choose(self, sentence_id: str | None) -> None:
        self._lit = set()
        if span := next((span for span in self._spans if span.sentence.id == sentence_id), None):
            self.setTextCursor(self._cursor(span.start, span.start))
        self._chosen_id = sentence_id
        self._decorate()

    def light(self, comment_id: str) -> None:
        """Show the sentences that come from a comment."""
        lit = [span for span in self._spans if comment_id in span.sentence.sources]
        self._lit, self._chosen_id = {span.sentence.id for span in lit}, None
        if lit:
            self._drawing = True
            self.setTextCursor(self._cursor(lit[-1].end, lit[-1].end))
            self._drawing = False
        self._decorate()

    def start_sentence(self) -> None:
        """An empty one after the chosen sentence, or at the end."""
        self.finish()
        if self._spans:
            before = self.chosen or self._spans[-1].sentence
            sentence = Sentence(f"own:{uuid4().hex}", "", "edited", paragraph=max(0, before.paragraph))
            self._new = sentence, before
            self._draw()
            self.setFocus()
            self.choose(sentence.id)
            self._begin()

    def save(self) -> None:
        """An emptied sentence is dropped only when the editor leaves it."""
        self._pause.stop()
        if self._typing and self._text(self._typing).strip():
            self._send(self._typing)

    def finish(self) -> None:
        self._pause.stop()
        if span := self._typing:
            unsaved_blank = self._new and not self._sent and not self._text(span).strip()
            if not unsaved_blank:
                self._send(span)
            self._typing = self._new = None
            if unsaved_blank:
                self._draw()

    def event(self, event: QEvent) -> bool:
        undoing = isinstance(event, QKeyEvent) and (event.matches(_Keys.Undo) or event.matches(_Keys.Redo))
        if undoing and event.type() == QEvent.Type.ShortcutOverride:
            return False  # the window's undo covers typing too
        if event.type() == QEvent.Type.StyleChange and hasattr(self, "_spans"):
            self._decorate()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.finish()
            return
        backward = event.key() == Qt.Key.Key_Backspace or any(map(event.matches, _BACKWARD))
        if backward or any(map(event.matches, _FORWARD)):
            self._erase(backward, word=bool(event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier))
        elif event.text() and event.text().isprintable() or event.matches(_Keys.Cut):
            if event.matches(_Keys.Copy) or event.matches(_Keys.SelectAll) or self._begin():
                super().keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if not (event.commitString() or event.preeditString()) or self._begin():
            super().inputMethodEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if self._begin():
            self.insertPlainText(" ".join(source.text().splitlines()))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.finish()
        super().focusOutEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        margin = max(20, (self.width() - _MEASURE) // 2)
        self.setViewportMargins(margin, 0, margin - 10, 0)
        super().resizeEvent(event)

    def _begin(self) -> _Span | None:
        """The sentence that may now be changed. A selection that runs past it is cut back to it."""
        cursor = self.textCursor()
        span = next((s for s in self._spans if s.start <= cursor.selectionStart() <= s.end), None)
        if span and cursor.selectionEnd() > span.end:
            self.setTextCursor(self._cursor(cursor.selectionStart(), span.end))
            return None if cursor.selectionEnd() > span.end + 1 else self._begin()
        if span and span is not self._typing:
            self._typing, self._sent, self._chosen_id = span, self._text(span), span.sentence.id
        return span

    def _erase(self, backward: bool, word: bool) -> None:
        if span := self._begin():
            cursor, move = self.textCursor(), QTextCursor.MoveOperation
            if not cursor.hasSelection():
                steps = (move.PreviousWord, move.NextWord) if word else (move.PreviousCharacter, move.NextCharacter)
                cursor.movePosition(steps[not backward], QTextCursor.MoveMode.KeepAnchor)
            self._cursor(max(span.start, cursor.selectionStart()), min(span.end, cursor.selectionEnd())).insertText("")

    def _follow_length(self) -> None:
        grown = self.document().characterCount() - self._length
        if self._typing and grown:
            self._length += grown
            self._typing.end += grown
            for span in self._spans[self._spans.index(self._typing) + 1 :]:
                span.start, span.end = span.start + grown, span.end + grown

    def _typed(self) -> None:
        if self._drawing:
            return
        if self._typing:
            self._touched = True
            self._follow_length()
            self._pause.start()
            self._decorate()
        else:  # changed by some means that this page does not offer
            QTimer.singleShot(0, self, self._draw)

    def _moved(self) -> None:
        if self._drawing:
            return
        self._follow_length()
        at = self.textCursor().selectionStart()
        span = next((span for span in self._spans if span.start <= at <= span.end), None)
        if span and span.sentence.id != self._chosen_id:
            self._chosen_id, self._lit = span.sentence.id, set()
            if span is not self._typing:
                self.finish()
            self._decorate()
            self.picked.emit()

    def _send(self, span: _Span) -> None:
        if (text := " ".join(self._text(span).split())) != self._sent:
            first_time = self._new and not self._sent
            self._sent = text
            self.written.emit(span.sentence, text, self._new[1] if self._new and first_time else None)

    def _draw(self) -> None:
        """Writes the page afresh. The caret keeps its place in its sentence, and words being typed are kept."""
        article, caret, old = self._article, self.textCursor(), self._typing
        sentences = (
            [Sentence(HEADLINE, article.headline, "composed", paragraph=-1), *article.sentences] if article else []
        )
        if self._new and all(s.id != self._new[0].id for s in sentences):
            after = next((n for n, s in enumerate(sentences) if s.id == self._new[1].id), len(sentences) - 1)
            sentences.insert(after + 1, replace(self._new[0], paragraph=max(0, sentences[after].paragraph)))
        if old and (all(s.id != old.sentence.id for s in sentences) or caret.block().layout().preeditAreaText()):
            return  # saving the words pins the sentence, and brings it back
        draft = {old.sentence.id: self._text(old)} if old else {}
        home = next((s for s in self._spans if s.start <= caret.anchor() <= s.end), None)
        offsets = [at - home.start for at in (caret.anchor(), caret.position())] if home else []
        scrolled, self._drawing = self.verticalScrollBar().value(), True
        self._write(sentences, draft)
        self._touched = bool(draft)
        self._length = self.document().characterCount()
        spans = {span.sentence.id: span for span in self._spans}
        self._typing = spans[old.sentence.id] if old else None
        span = spans.get(home.sentence.id) if home else None
        self.setTextCursor(
            self._cursor(*(min(span.end, span.start + n) for n in offsets)) if span else self._cursor(0, 0)
        )
        self.document().size()  # finishes the layout, without which the scroll bar has no range yet
        self.verticalScrollBar().setValue(scrolled)
        self._drawing = False
        self._decorate()

    def _write(self, sentences: list[Sentence], draft: dict[str, str]) -> None:
        cursor = self._cursor(0, self.document().characterCount() - 1)
        cursor.beginEditBlock()
        cursor.removeSelectedText()
        self._spans = []
        for sentence in sentences:
            heading, block, letters = sentence.id == HEADLINE, QTextBlockFormat(), QTextCharFormat()
            letters.setFont(serif(25, bold=True) if heading else serif(16))
            block.setLineHeight(32 if heading else 25, QTextBlockFormat.LineHeightTypes.FixedHeight.value)
            block.setBottomMargin(14 if heading else 12)
            if heading:
                cursor.setBlockFormat(block)
                cursor.setBlockCharFormat(letters)
            elif sentence.paragraph != self._spans[-1].sentence.paragraph:
                cursor.insertBlock(block, letters)
            else:
                cursor.insertText(" ", letters)
            start = cursor.position()
            cursor.insertText(draft.get(sentence.id, sentence.text.replace("\n", " ")), letters)
            self._spans.append(_Span(sentence, start, cursor.position()))
        cursor.endEditBlock()

    def _decorate(self) -> None:
        c, marks = colours(), []
        for span in self._spans:
            mark, style = QTextEdit.ExtraSelection(), QTextCharFormat()
            if span.sentence.doubts or span.sentence.id == HEADLINE and self._article and self._article.doubts:
                style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
                style.setUnderlineColor(QColor(c.warning))
                style.setBackground(QColor(c.warning_paper))
            elif span.sentence.pinned:
                style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
                style.setUnderlineColor(QColor(c.accent))
            if span.sentence.id == self._chosen_id or span.sentence.id in self._lit:
                style.setBackground(QColor(c.chosen))
            if not style.isEmpty():
                mark.cursor, mark.format = self._cursor(span.start, span.end), style
                marks.append(mark)
        self.setExtraSelections(marks)
        self.chosen_changed.emit()

    def _cursor(self, anchor: int, position: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(anchor)
        cursor.setPosition(position, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _text(self, span: _Span) -> str:
        return self._cursor(span.start, span.end).selectedText()
