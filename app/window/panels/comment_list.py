"""The comments, with the selector's sentences highlighted."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QAbstractListModel, QItemSelectionModel, QModelIndex, QPointF, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent, QTextCharFormat, QTextLayout
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from app.bridge.snapshot import Snapshot
from app.window.events import describe, draw_mark, minute_text
from app.window.rows import Index, paint_choice, paint_hint
from app.window.theme import colours, faded, scaled_font
from app.window.widgets import plain_tip
from core.match import Comment
from core.selection import ScoredSentence
from core.tracking.state import Event

_PAD, _MARK_HEIGHT = 7, 18


class _Comments(QAbstractListModel):
    def __init__(self, view: "CommentList") -> None:
        super().__init__(view)
        self._view = view
        self.comments: tuple[Comment, ...] = ()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.comments)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            comment = self.comments[index.row()]
            return f"{minute_text(comment.minute)} {comment.text}"
        return self._view.tip(self.comments[index.row()]) if role == Qt.ItemDataRole.ToolTipRole else None

    def replace(self, comments: tuple[Comment, ...]) -> None:
        """Only the rows from the first difference on are touched, so the selection and the scroll position stay."""
        old = self.comments
        pairs = enumerate(zip(old, comments, strict=False))
        same = next((n for n, (a, b) in pairs if a is not b and a != b), min(len(old), len(comments)))
        if same < len(old):
            self.beginRemoveRows(QModelIndex(), same, len(old) - 1)
            self.comments = old[:same]
            self.endRemoveRows()
        if same < len(comments):
            self.beginInsertRows(QModelIndex(), same, len(comments) - 1)
            self.comments = comments
            self.endInsertRows()


class CommentList(QListView):
    picked = Signal()  # by the user
    left_the_end = Signal(bool)  # while it has, new comments do not scroll it

    def __init__(self) -> None:
        super().__init__()
        self.threshold = 0.5
        self.empty = ""
        self.events: dict[str | None, Event] = {}
        self._snapshot: Snapshot | None = None
        self._model, self._painter = _Comments(self), _CommentPainter(self)
        self._at_end, self._busy = True, False
        self.setModel(self._model)
        self.setItemDelegate(self._painter)
        self.setAccessibleName("Commentary")
        self.setProperty("role", "bare")
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayoutMode(QListView.LayoutMode.Batched)
        self.setBatchSize(300)
        self.selectionModel().selectionChanged.connect(self._pick)
        self.clicked.connect(self._pick)
        self.verticalScrollBar().rangeChanged.connect(self._keep_to_end)
        self.verticalScrollBar().actionTriggered.connect(self._note_scrolling)

    @property
    def comments(self) -> tuple[Comment, ...]:
        return self._model.comments

    @property
    def chosen(self) -> list[Comment]:
        return [self.comments[index.row()] for index in self.selectionModel().selectedRows()]

    def highlighted(self, comment: Comment) -> list[ScoredSentence]:
        scores = self._snapshot.scores.get(comment.id, []) if self._snapshot else []
        return [sentence for sentence in scores if sentence.score >= self.threshold]

    def tip(self, comment: Comment) -> str:
        event = self.events.get(comment.id)
        lines = [describe(event, self._snapshot.match)] if event and self._snapshot else []
        scores = (f"{s.score:.0%}" + " (provisional)" * (not s.settled) for s in self.highlighted(comment))
        return plain_tip("\n".join([*lines, *(f"Importance {score}" for score in scores)]))

    def show_match(self, snapshot: Snapshot | None) -> None:
        self._snapshot, self._busy = snapshot, True
        everything = (*snapshot.state.incidents, *snapshot.state.events) if snapshot else ()
        self.events = {
            e.comment_id: e for e in sorted(everything, key=lambda e: e.type == "goal") if e.type != "assist"
        }
        chosen = {comment.id for comment in self.chosen}
        self._model.replace(snapshot.comments if snapshot else ())
        self._busy = False
        if chosen != {comment.id for comment in self.chosen}:
            self._select(chosen)
        self.viewport().update()

    def go_to_end(self) -> None:
        self._at_end = True
        self.left_the_end.emit(False)
        self._keep_to_end()

    def light(self, comment_ids: Iterable[str]) -> None:
        """Select these, and scroll to the first."""
        if rows := self._select(set(comment_ids)):
            self.scrollTo(self._model.index(rows[0]), QListView.ScrollHint.PositionAtCenter)
            self._note_scrolling()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.comments:
            paint_hint(self, self.empty)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.scheduleDelayedItemsLayout()

    def _select(self, comment_ids: set[str]) -> list[int]:
        rows = [number for number, comment in enumerate(self.comments) if comment.id in comment_ids]
        self._busy = True
        self.clearSelection()
        for number in rows:
            self.selectionModel().select(self._model.index(number), QItemSelectionModel.SelectionFlag.Select)
        self._busy = False
        return rows

    def _pick(self) -> None:
        if not self._busy:
            self._note_scrolling()
            self.picked.emit()

    def _note_scrolling(self) -> None:
        bar = self.verticalScrollBar()
        self._at_end = bar.sliderPosition() >= bar.maximum() - _PAD
        self.left_the_end.emit(not self._at_end)

    def _keep_to_end(self) -> None:
        if self._at_end:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())


class _CommentPainter(QStyledItemDelegate):
    def __init__(self, view: CommentList) -> None:
        super().__init__(view)
        self._view = view
        self._heights: dict[str, int] = {}
        self._measured_at = 0

    def sizeHint(self, _option: QStyleOptionViewItem, index: Index) -> QSize:
        if self._measured_at != self._view.width():
            self._heights, self._measured_at = {}, self._view.width()
        text = self._view.comments[index.row()].text
        if text not in self._heights:
            least = self._view.fontMetrics().height() + _MARK_HEIGHT
            self._heights[text] = max(least, int(self._laid_out(text).boundingRect().height())) + 2 * _PAD
        return QSize(1, self._heights[text])

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, c = self._view, colours()
        comment, line = view.comments[index.row()], view.fontMetrics().height()
        painter.save()
        paint_choice(painter, option)
        painter.translate(0, option.rect.top() + _PAD)
        event = view.events.get(comment.id)
        painter.setPen(c.team(event.scoring_side if event else None))
        painter.setFont(scaled_font(view, 0.92, bold=True))
        painter.drawText(QRect(0, 0, self._gutter(), line), Qt.AlignmentFlag.AlignCenter, minute_text(comment.minute))
        if event:
            draw_mark(painter, QPointF(self._gutter() / 2, line + _MARK_HEIGHT / 2), event)
        marks = []
        for sentence in view.highlighted(comment):
            mark, style = QTextLayout.FormatRange(), QTextCharFormat()
            style.setBackground(faded(c.marker, 0.12 + 0.4 * sentence.score**2))
            start, end = (len(comment.text[:at].encode("utf-16-le")) // 2 for at in (sentence.start, sentence.end))
            mark.start, mark.length, mark.format = start, end - start, style
            marks.append(mark)
        painter.setPen(QColor(c.text))
        self._laid_out(comment.text).draw(painter, QPointF(self._gutter(), 0), marks)
        painter.restore()

    def _gutter(self) -> int:
        return self._view.fontMetrics().horizontalAdvance("90+10′") + 6

    def _laid_out(self, text: str) -> QTextLayout:
        layout, top = QTextLayout(text.replace("\n", "\u2028"), self._view.font()), 0.0
        width = self._view.width() - self._gutter() - 16
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            line.setPosition(QPointF(0, top))
            top += line.height() + 1
        layout.endLayout()
        return layout
