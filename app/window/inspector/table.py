"""The inspector's table. A cell is plain text, a number or a bar."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from app.window.rows import Index, paint_hint
from app.window.theme import colours, scaled_font
from app.window.widgets import action, fill_menu

_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag
_PAD = 6


class Column(NamedTuple):
    title: str
    width: int = 0  # in digits; 0 shares what is left
    numbers: str = ""  # their format, for a column of numbers

    @property
    def alignment(self) -> Qt.AlignmentFlag:
        return (_Align.AlignRight if self.numbers else _Align.AlignLeft) | _Align.AlignVCenter


@dataclass(frozen=True)
class Bar:
    """Stacked from zero: positive parts to the right, negative ones to the left and hatched."""

    parts: tuple[tuple[float, str], ...]  # a size, and the name of one of the theme's colours
    low: float = 0.0
    high: float = 1.0


class TableRow(NamedTuple):
    key: Hashable  # keeps the selection when the table is filled again
    cells: tuple[Any, ...]
    tone: str = ""  # "strong", "muted" or "warning"


class _Model(QAbstractTableModel):
    def __init__(self, table: "Table") -> None:
        super().__init__(table)
        self._table = table

    def rowCount(self, _parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self._table.lines)

    def columnCount(self, _parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self._table.columns)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role not in (_Role.DisplayRole, _Role.AccessibleTextRole):
            return None
        cell, numbers = (
            self._table.lines[index.row()].cells[index.column()],
            self._table.columns[index.column()].numbers,
        )
        if isinstance(cell, Bar):
            return ", ".join(f"{size:.2f}" for size, _ in cell.parts)
        return "" if cell is None else format(cell, numbers) if numbers else " ".join(str(cell)[:400].split())

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        column, (sorted_by, falling) = self._table.columns[section], self._table.order
        title = column.title + (" ↓" if falling else " ↑") * (section == sorted_by)
        return title if role == _Role.DisplayRole else column.alignment if role == _Role.TextAlignmentRole else None


class Table(QTableView):
    picked = Signal()  # by the user

    def __init__(self, name: str, *columns: Column, empty: str = "") -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.columns, self.empty = columns, empty
        self.lines: list[TableRow] = []
        self.order: tuple[int | None, bool] = (None, False)  # a column, and whether the highest comes first
        self._given: list[TableRow] = []
        self._model = _Model(self)
        self.setAccessibleName(name)
        self.setProperty("role", "bare")
        self.setModel(self._model)
        self.setItemDelegate(_CellPainter(self))
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        for number, column in enumerate(columns):
            header.resizeSection(number, self.fontMetrics().horizontalAdvance("0" * column.width) + 2 * _PAD)
            if not column.width:
                header.setSectionResizeMode(number, QHeaderView.ResizeMode.Stretch)
        self.selectionModel().selectionChanged.connect(self.picked)

    @property
    def chosen(self) -> Any:
        """The key of the chosen line, or None."""
        return next((self.lines[index.row()].key for index in self.selectionModel().selectedIndexes()), None)

    def choose(self, key: Hashable) -> None:
        """Quietly, as `picked` is for the user's choices."""
        if key != self.chosen:
            self._select(key)
            self.scrollTo(self.currentIndex(), QTableView.ScrollHint.PositionAtCenter)

    def fill(self, lines: Sequence[TableRow]) -> None:
        self._given, (by, falling) = list(lines), self.order
        if by is not None:
            filled = [line for line in lines if line.cells[by] not in (None, "")]
            filled.sort(key=lambda line: line.cells[by], reverse=falling)
            lines = filled + [line for line in lines if line.cells[by] in (None, "")]
        if list(lines) != self.lines:
            chosen, scrolled = self.chosen, self.verticalScrollBar().value()
            self._model.beginResetModel()
            self.lines = list(lines)
            self._model.endResetModel()
            self._select(chosen)
            self.verticalScrollBar().setValue(scrolled)
        self.viewport().update()

    def sortable(self) -> QMenu:
        """Lets a click on a heading sort. The menu does the same for the keyboard."""
        self.horizontalHeader().setSectionsClickable(True)
        self.horizontalHeader().sectionClicked.connect(self._sort)
        menu = QMenu(self)
        return fill_menu(menu, (action(menu, c.title, partial(self._sort, n)) for n, c in enumerate(self.columns)))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.lines:
            paint_hint(self, self.empty)

    def _sort(self, by: int) -> None:
        self.order = (by, not self.order[1] if by == self.order[0] else "." in self.columns[by].numbers)
        self.fill(self._given)
        self.horizontalHeader().viewport().update()
        self.scrollToTop()

    def _select(self, key: Hashable) -> None:
        place = next((number for number, line in enumerate(self.lines) if line.key == key), -1)
        self.blockSignals(True)
        self.clearSelection()
        self.setCurrentIndex(self._model.index(place, 0))
        self.blockSignals(False)


class _CellPainter(QStyledItemDelegate):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        table, c = self._table, colours()
        line, box = table.lines[index.row()], option.rect.adjusted(_PAD, 0, -_PAD, 0)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(c.chosen))
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.fillRect(option.rect.adjusted(0, option.rect.height() - 2, 0, 0), QColor(c.accent))
        if isinstance(cell := line.cells[index.column()], Bar):
            _paint_bar(painter, QRectF(box).adjusted(0, 5, 0, -5), cell)
        else:
            painter.setPen(QColor({"muted": c.muted, "warning": c.warning}.get(line.tone, c.text)))
            painter.setFont(scaled_font(table, 1, bold=line.tone == "strong"))
            text = painter.fontMetrics().elidedText(index.data(), Qt.TextElideMode.ElideRight, box.width())
            painter.drawText(box, table.columns[index.column()].alignment, text)
        painter.restore()


def _paint_bar(painter: QPainter, box: QRectF, bar: Bar) -> None:
    c, unit = colours(), box.width() / (bar.high - bar.low or 1)
    left = right = zero = box.left() - bar.low * unit
    for size, colour in bar.parts:
        part = QRectF(right if size > 0 else left + size * unit, box.top(), abs(size) * unit, box.height())
        painter.fillRect(part.adjusted(0, 0, -1, 0) if part.width() > 2 else part, QColor(getattr(c, colour)))
        if size < 0:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QBrush(QColor(c.paper), Qt.BrushStyle.BDiagPattern))
            painter.drawRect(part)
        left, right = min(left, part.left()), max(right, part.right())
    painter.setPen(QColor(c.muted))
    painter.drawLine(QPointF(zero, box.top() - 5), QPointF(zero, box.bottom() + 4))
