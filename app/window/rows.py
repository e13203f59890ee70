"""The list that every panel and dialog uses: a short lead, a mark, a title and a line of detail."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from app.window.chances import draw_chance
from app.window.events import draw_mark
from app.window.theme import colours, scaled_font
from core.tracking.happenings import Play
from core.tracking.state import Event

Index = QModelIndex | QPersistentModelIndex
_PAD, _MARK_WIDTH = 6, 24
_WRAPPED = Qt.TextFlag.TextWordWrap


@dataclass(frozen=True)
class Row:
    key: str  # keeps the selection when the list is filled again
    title: str
    detail: str = ""
    lead: str = ""
    event: Event | None = None
    warning: bool = False
    value: Any = None
    play: Play | None = None  # drawn only if there is no event


class RowList(QListWidget):
    picked = Signal()  # by the user

    def __init__(self, name: str, empty: str = "", widest_lead: str = "") -> None:
        super().__init__()
        self.rows: list[Row] = []
        self.empty, self.widest_lead = empty, widest_lead
        self.setAccessibleName(name)
        self.setItemDelegate(_RowPainter(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setLayoutMode(QListWidget.LayoutMode.Batched)
        self.setBatchSize(200)
        self.itemSelectionChanged.connect(self.picked)
        self.clicked.connect(self.picked)

    @property
    def chosen(self) -> Row | None:
        return self.rows[self.currentRow()] if self.selectedItems() else None

    def fill(self, rows: Sequence[Row]) -> None:
        if list(rows) != self.rows:
            chosen, scrolled = self.chosen, self.verticalScrollBar().value()
            self.blockSignals(True)
            self.clear()
            self.rows = list(rows)
            self.addItems([" ".join(filter(None, (r.lead, r.title, r.detail))) for r in rows])  # for screen readers
            self.setCurrentRow(next((n for n, row in enumerate(rows) if chosen and row.key == chosen.key), -1))
            self.blockSignals(False)
            self.verticalScrollBar().setValue(scrolled)
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            paint_hint(self, self.empty)


def paint_hint(view: Any, text: str) -> None:
    with QPainter(view.viewport()) as painter:
        painter.setPen(QColor(colours().muted))
        painter.drawText(view.viewport().rect().adjusted(24, 0, -24, 0), Qt.AlignmentFlag.AlignCenter | _WRAPPED, text)


def paint_choice(painter: QPainter, option: QStyleOptionViewItem) -> None:
    c = colours()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(c.accent) if option.state & QStyle.StateFlag.State_HasFocus else QColor(0, 0, 0, 0))
    painter.setBrush(QColor(c.chosen) if option.state & QStyle.StateFlag.State_Selected else QColor(0, 0, 0, 0))
    painter.drawRoundedRect(option.rect.toRectF().adjusted(1.5, 1.5, -1.5, -1.5), 6, 6)


class _RowPainter(QStyledItemDelegate):
    def __init__(self, view: RowList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, _option: QStyleOptionViewItem, index: Index) -> QSize:
        _, title, detail = self._boxes(self._view.rows[index.row()])
        return QSize(1, title.height() + detail.height() + 2 * _PAD - 2)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, c = self._view.rows[index.row()], colours()
        lead, title, detail = self._boxes(row)
        painter.save()
        paint_choice(painter, option)
        painter.translate(option.rect.topLeft())
        painter.setPen(QColor(c.muted))
        painter.drawText(lead, Qt.AlignmentFlag.AlignRight, row.lead)
        mark = QPointF(title.left() - _MARK_WIDTH / 2 - 2, lead.center().y() + 1)
        if row.event:
            draw_mark(painter, mark, row.event)
        elif row.play:
            draw_chance(painter, mark, row.play)
        painter.setPen(QColor(c.text))
        painter.setFont(scaled_font(self._view, 1, bold=row.event.type == "goal" if row.event else not row.play))
        painter.drawText(title, _WRAPPED, row.title)
        painter.setPen(QColor(c.warning if row.warning else c.muted))
        painter.setFont(scaled_font(self._view, 0.92))
        painter.drawText(detail, _WRAPPED, row.detail)
        painter.restore()

    def _boxes(self, row: Row) -> tuple[QRect, QRect, QRect]:
        view = self._view
        lead = QRect(
            _PAD, _PAD - 1, view.fontMetrics().horizontalAdvance(view.widest_lead), view.fontMetrics().height()
        )
        left = lead.right() + _PAD + (_MARK_WIDTH if row.event or row.play else _PAD if view.widest_lead else 0)
        width = view.width() - left - 16  # with room for a scroll bar, so that one appearing changes nothing

        def box(text: str, top: int, scale: float, bold: bool) -> QRect:
            needed = QFontMetrics(scaled_font(view, scale, bold)).boundingRect(0, 0, width, 0, _WRAPPED, text)
            return QRect(left, top, width, needed.height() if text else 0)

        title = box(row.title, lead.top(), 1, True)
        return lead, title, box(row.detail, title.bottom() + 1, 0.92, False)
