"""A piece as one page: headline, standfirst, byline and body. While the editor types, the page is the truth."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy

from app.window.editor.body import Body
from app.window.editor.prose import Mark, Prose
from app.window.theme import colours, scaled_font, serif
from app.window.widgets import column, framed, label
from core.copy.claims import ToldMatch
from core.copy.document import HEADLINE, STANDFIRST, Copy, Passage
from core.copy.retyping import retyped, with_text
from core.copy.spelling import Speller

_MEASURE = 620  # pixels: about seventy characters
_SAVE_MILLISECONDS = 500
_A_SWEEP = 3  # words lost at a stroke
_BLANK = Copy(())


class Manuscript(QScrollArea):
    written = Signal(object, str, bool)  # the copy if it changed, the byline, and whether to undo this by itself
    changed = Signal()  # the text, or which passage is chosen
    picked = Signal()  # the user moved to another passage

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName("Page")
        self.setProperty("role", "bare")
        self.headline = Prose("Headline", serif(25, bold=True), 32)
        self.standfirst = Prose("Standfirst", serif(16, italic=True), 24)
        self.byline = Prose("Byline", scaled_font(self, 1, bold=True), 18)
        self.body = Body()
        self.body.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.fields = (self.headline, self.standfirst, self.byline, self.body)
        self.copy = _BLANK  # what the page says now
        self.speller: Speller | None = None
        self._base = _BLANK  # the copy whose passages the letters on the page belong to
        self._heads = {HEADLINE: self.headline, STANDFIRST: self.standfirst}
        self._told_matches: Sequence[ToldMatch] = ()
        self._doubts: Mapping[str, Sequence[str]] = {}
        self._spans: list[tuple[Passage, int, int]] = []
        self._chosen_id: str | None = None
        self._lit: set[str] = set()
        self._saved = _BLANK
        self._unsaved = self._typing = self._in_use = False
        self._waiting = label("The report appears here as the commentary is read.", "muted", wrap=True)
        self._sheet = column(self._waiting, *self.fields, spacing=0)
        self._sheet.setStretchFactor(self.body, 1)
        self.setWidget(framed(self._sheet))
        self.setFocusProxy(self.body)
        self._pause = QTimer(self, singleShot=True, interval=_SAVE_MILLISECONDS)
        self._pause.timeout.connect(self.finish)
        for field in self.fields:
            field.typed.connect(partial(self._typed, field))
            field.moved.connect(partial(self._moved, field))
            field.navigated.connect(partial(self.reveal, field))
            field.left.connect(self.finish)

    @property
    def chosen(self) -> Passage | None:
        return self.copy.find(self._chosen_id)

    def show_copy(
        self, copy: Copy | None, byline: str, told_matches: Sequence[ToldMatch], doubts: Mapping[str, Sequence[str]]
    ) -> None:
        """Words that are not yet saved are never drawn over."""
        facts_changed = _facts(told_matches) != _facts(self._told_matches)
        self._told_matches, self._doubts = told_matches, doubts
        self._waiting.setVisible(not copy)
        for field in self.fields:
            field.setVisible(bool(copy))
        if not self._unsaved:
            copy = copy or _BLANK
            self.byline.show_text(byline)
            if copy.passages != self.copy.passages:
                self._draw(copy)
            self.copy = self._saved = copy
            self._base = replace(copy, passages=self._base.passages)
        if facts_changed and self._base.passages != self.copy.passages:
            self.body.adopt(self.copy)  # what was typed rests on the facts as they were, whatever is typed next
            self._base = self.copy
        self._decorate()

    def turn(self) -> None:
        """Before another piece is shown."""
        self.finish()
        self._chosen_id, self._lit = None, set()
        self._draw(_BLANK)
        self.verticalScrollBar().setValue(0)

    def use_speller(self, speller: Speller) -> None:
        self.speller = speller
        self._decorate()

    def finish(self, alone: bool = False) -> None:
        """Hand over what has been typed."""
        self._pause.stop()
        if self._unsaved:
            self._unsaved, byline = False, " ".join(self.byline.toPlainText().split())
            copy, self._saved = self.copy if self.copy.passages != self._saved.passages else None, self.copy
            self.written.emit(copy, byline, alone)

    def choose(self, passage_id: str | None) -> None:
        self._chosen_id, self._lit = passage_id, set()
        if passage_id in self._heads:
            self.verticalScrollBar().setValue(0)
        for start in (start for passage, start, _ in self._spans if passage.id == passage_id):
            self.body.put_caret(start, start)
            self.reveal(self.body)
        self._decorate()

    def light(self, comment_id: str) -> None:
        """Show the sentences that come from a comment."""
        lit = [passage.id for passage in self.copy.body if comment_id in passage.sources]
        self.choose(lit[-1] if lit else None)
        self._chosen_id, self._lit = None, set(lit)
        self._decorate()

    def reveal(self, field: Prose) -> None:
        """Scroll to its caret."""
        caret = field.viewport().mapTo(self._sheet.parentWidget() or self, field.cursorRect().center())
        self.ensureVisible(0, caret.y(), 0, 48)

    def resizeEvent(self, event: QResizeEvent) -> None:
        margin = max(16, (self.width() - _MEASURE) // 2)
        self._sheet.setContentsMargins(margin, 6, margin - 10, 0)
        super().resizeEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and hasattr(self, "_pause"):
            self._decorate()
        super().changeEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """A scroll area would jump to the middle of the body."""
        return bool(self.window().focusNextPrevChild(forward))

    def _draw(self, copy: Copy) -> None:
        """The caret keeps its place in its sentence."""
        caret = self.body.textCursor()
        ends = caret.anchor(), caret.position()
        home, was = next(((p.id, start) for p, start, end in self._spans if start <= ends[0] <= end), (None, 0))
        above = [p.id for p, _, end in self._spans if end < ends[0]] if not caret.block().text() else []
        for passage_id, field in self._heads.items():
            field.show_text(copy.text_of(passage_id))
        self.body.show_copy(copy)
        self.copy = self._base = copy
        self._spans = list(self.body.spans(copy.body))
        shift = next((start - was for passage, start, _ in self._spans if passage.id == home), 0)
        self.body.put_caret(*(max(0, end + shift) for end in ends))
        if above and self._spans and self.body.hasFocus():  # the editor has just begun a paragraph
            self.body.open_paragraph(next((end for p, _, end in self._spans if p.id == above[-1]), self._spans[-1][2]))
            self._spans = list(self.body.spans(copy.body))

    def _typed(self, field: Prose) -> None:
        if not self._told_matches:
            return
        copy = retyped(self._base, self.body.runs(), self._told_matches) if field is self.body else self.copy
        for passage_id, head in self._heads.items():
            if passage := self._base.find(passage_id):
                copy = copy.with_passage(passage_id, with_text(passage, head.toPlainText(), self._told_matches))
        if sweeping := (_words(self.copy) - _words(copy)).total() >= _A_SWEEP:
            self.finish()  # so that undo brings back what has just been typed, too
        self.copy, self._spans = copy, list(self.body.spans(copy.body))
        self._unsaved = self._typing = True
        self._pause.start()
        if sweeping:
            self.finish(alone=True)
        self._follow(field)
        self._decorate()
        QTimer.singleShot(0, self, partial(self.reveal, field))  # once the page has grown

    def _moved(self, field: Prose) -> None:
        before, self._typing, self._in_use = self._chosen_id, False, True
        self._follow(field)
        self._decorate()
        if self._chosen_id != before:
            self.picked.emit()

    def _follow(self, field: Prose) -> None:
        at, self._lit = field.textCursor().selectionStart(), set()
        if field is self.body:
            self._chosen_id = next((passage.id for passage, start, end in self._spans if start <= at <= end), None)
        else:
            self._chosen_id = next((passage_id for passage_id, head in self._heads.items() if head is field), None)

    def _decorate(self) -> None:
        c = colours()
        speller = self.speller if self._in_use else None  # a dictionary takes a moment to load
        marks: list[Mark] = []
        selecting = self.body.textCursor().hasSelection()
        for passage, start, end in self._spans:
            if self._doubts.get(passage.id):
                marks.append((start, end, c.warning_paper))
            elif passage.id in self._lit or passage.id == self._chosen_id and not (self._typing or selecting):
                marks.append((start, end, c.chosen))
        self.body.decorate(marks, speller, self._typing)
        for passage_id, head in self._heads.items():
            whole = (0, head.document().characterCount(), c.warning_paper)
            head.decorate([whole] if self._doubts.get(passage_id) else [], speller, self._typing)
        self.changed.emit()


def _words(copy: Copy) -> Counter[str]:
    return Counter(word for passage in copy.passages for word in passage.text.split())


def _facts(told_matches: Sequence[ToldMatch]) -> list[object]:
    return [(one.state.events, one.state.incidents, one.state.finished) for one in told_matches]
