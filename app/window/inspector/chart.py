"""Plots of experiment runs. A series has a pattern as well as a colour."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from app.window.theme import colours
from core.inspection.plots import Plot, PlotPoint, ticks

_Align = Qt.AlignmentFlag
_LEFT, _RIGHT = _Align.AlignLeft | _Align.AlignVCenter, _Align.AlignRight | _Align.AlignVCenter
_COLOURS = ("home", "away", "accent", "muted", "danger")
_HATCHES = (Qt.BrushStyle.NoBrush, Qt.BrushStyle.BDiagPattern, Qt.BrushStyle.VerPattern, Qt.BrushStyle.DiagCrossPattern)
_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)
_ROW, _BAR, _GAP = 22, 16, 10


def _colour(series: int) -> QColor:
    return QColor(getattr(colours(), _COLOURS[series % len(_COLOURS)]))


def _pen(series: int) -> QPen:
    return QPen(_colour(series), 2, _DASHES[series % len(_DASHES)])


def _fill(painter: QPainter, box: QRectF, series: int) -> None:
    painter.fillRect(box, _colour(series))
    painter.fillRect(box, QBrush(QColor(colours().paper), _HATCHES[series % len(_HATCHES)]))


class Swatch(QWidget):
    """One entry of a key."""

    def __init__(self, name: str, colour: str) -> None:
        super().__init__()
        self._name, self._colour = name, colour
        self.setAccessibleName(name)
        self.setFixedSize(self.fontMetrics().horizontalAdvance(name) + 18, self.fontMetrics().height())

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(QRectF(0, self.height() / 2 - 5, 10, 10), QColor(getattr(colours(), self._colour)))
            painter.setPen(QColor(colours().muted))
            painter.drawText(self.rect().adjusted(15, 0, 0, 0), _LEFT, self._name)


class Chart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.plot = Plot("", {})
        self.setAccessibleName("Plot")

    def show_plot(self, plot: Plot) -> None:
        self.plot = plot
        bars = len(self._names) * (_BAR * len(plot.series) + _GAP)
        self.setMinimumHeight(max(220, _ROW * len(plot.series)) if plot.along else bars + 3 * _ROW)
        self.setAccessibleDescription(f"{plot.measure}, with 95% intervals. The table below holds the same figures.")
        self.update()

    @property
    def _names(self) -> list[str]:
        return list(dict.fromkeys(point.name for point in self.plot.points))

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self.plot.series:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                box = QRectF(self.rect()).adjusted(4, 10, -self._key(painter), -_ROW)
                (self._lines if self.plot.along else self._bars)(painter, box)

    def _text(self, painter: QPainter, box: QRectF, alignment: Qt.AlignmentFlag, text: str, colour: str) -> None:
        painter.setPen(QColor(colour))
        painter.drawText(
            box, alignment, self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
        )

    def _widest(self, texts: list[str]) -> int:
        return min(self.width() // 3, max(map(self.fontMetrics().horizontalAdvance, texts)) + 4)

    def _key(self, painter: QPainter) -> int:
        """Gives the width that it took."""
        width = self._widest(list(self.plot.series))
        for number, name in enumerate(self.plot.series):
            left, top = self.width() - width - 4, number * _ROW
            if self.plot.along:
                painter.setPen(_pen(number))
                painter.drawLine(QPointF(left - 30, top + _ROW / 2), QPointF(left - 6, top + _ROW / 2))
            else:
                _fill(painter, QRectF(left - 30, top + 5, 24, 12), number)
            self._text(painter, QRectF(left, top, width, _ROW), _LEFT, name, colours().text)
        return width + 60

    def _bars(self, painter: QPainter, box: QRectF) -> None:
        c, marks, names, count = colours(), ticks(self.plot), self._names, len(self.plot.series)
        margin = self._widest(names)
        box.adjust(margin + 10, 0, -40, 0)
        band = min(box.height() / len(names), 26.0 * count + _GAP)
        box.setHeight(band * len(names))
        thick = (band - _GAP) / count

        def x(value: float) -> float:
            return box.left() + box.width() * (value - marks[0]) / (marks[-1] - marks[0])

        for mark in marks:
            painter.setPen(QColor(c.line))
            painter.drawLine(QPointF(x(mark), box.top()), QPointF(x(mark), box.bottom()))
            self._text(painter, QRectF(x(mark) - 40, box.bottom(), 80, _ROW), _Align.AlignCenter, f"{mark:g}", c.muted)
        for place, name in enumerate(names):
            self._text(painter, QRectF(4, box.top() + place * band, margin, band), _RIGHT, name, c.text)
        for number, points in enumerate(self.plot.series.values()):
            for point in points:
                top = box.top() + names.index(point.name) * band + _GAP / 2 + number * thick
                _fill(painter, QRectF(x(0), top + 1, x(point.value) - x(0), thick - 2).normalized(), number)
                ends = [QPointF(x(end), top + thick / 2) for end in point.interval or ()]
                _whisker(painter, ends, QPointF(0, 3), QColor(c.text))
                after = x(max(0, point.value, *(point.interval or ()))) + 6
                self._text(painter, QRectF(after, top - 2, 70, thick + 4), _LEFT, f"{point.value:.4g}", c.text)

    def _lines(self, painter: QPainter, box: QRectF) -> None:
        c, marks = colours(), ticks(self.plot)
        places = {point.x: point.name for point in self.plot.points}
        box.adjust(50, 0, 0, -_ROW)

        def at(point: PlotPoint, value: float) -> QPointF:
            across = (point.x - min(places)) / (max(places) - min(places) or 1)
            return QPointF(box.left() + 12 + (box.width() - 24) * across, y(value))

        def y(value: float) -> float:
            return box.bottom() - box.height() * (value - marks[0]) / (marks[-1] - marks[0])

        for mark in marks:
            painter.setPen(QColor(c.line))
            painter.drawLine(QPointF(box.left(), y(mark)), QPointF(box.right(), y(mark)))
            self._text(painter, QRectF(0, y(mark) - _ROW / 2, box.left() - 6, _ROW), _RIGHT, f"{mark:g}", c.muted)
        for point in {point.x: point for point in self.plot.points}.values():
            under = QRectF(at(point, 0).x() - 30, box.bottom(), 60, _ROW)
            self._text(painter, under, _Align.AlignCenter, point.name, c.muted)
        title = QRectF(box.left(), box.bottom() + _ROW, box.width(), _ROW)
        self._text(painter, title, _Align.AlignCenter, self.plot.along or "", c.text)
        for number, points in enumerate(self.plot.series.values()):
            painter.setPen(_pen(number))
            painter.setBrush(_colour(number))
            painter.drawPolyline([at(point, point.value) for point in points])
            for point in points:
                _whisker(painter, [at(point, end) for end in point.interval or ()], QPointF(3, 0), _colour(number))
                painter.drawEllipse(at(point, point.value), 3, 3)


def _whisker(painter: QPainter, ends: list[QPointF], cap: QPointF, colour: QColor) -> None:
    painter.setPen(QPen(colour, 1.2))
    if ends:
        painter.drawLine(ends[0], ends[1])
    for end in ends:
        painter.drawLine(end - cap, end + cap)
