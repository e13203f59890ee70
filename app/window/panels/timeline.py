"""The match from left to right, one step a comment: events, chances, pressure, and a handle to scrub with."""

from itertools import pairwise

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QImage, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractSlider, QSizePolicy, QToolTip

from app.bridge.snapshot import Snapshot
from app.window.chances import describe_play, draw_chance
from app.window.events import describe, draw_mark, minute_text
from app.window.theme import colours, faded, scaled_font
from app.window.widgets import plain_tip
from core.match import SIDES
from core.tracking.corrections import position
from core.tracking.happenings import Play
from core.tracking.state import Event

KEY = ("◆ chance on target", "◇ off target", "Shading: pressure, estimated")
_EXPLANATION = "Chances described: ◆ on target, ◇ off. Shading: estimated pressure. Not official statistics."
_SMOOTHING = (1, 3, 5, 6, 5, 3, 1)
_EDGE, _MARK_ROW, _LABEL_ROW = 10, 16, 15


class TimelineSlider(QAbstractSlider):
    """Its value is the number of comments shown. The home side is above the line."""

    def __init__(self) -> None:
        super().__init__(orientation=Qt.Orientation.Horizontal)
        self._snapshot: Snapshot | None = None
        self._marks: list[tuple[int, Event]] = []
        self._chances: list[tuple[int, Play]] = []
        self._pressure: list[float] = []
        self._ticks: list[tuple[int, str]] = []
        self.setAccessibleName("Timeline")
        self.setAccessibleDescription(_EXPLANATION)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(400, 84)

    def show_match(self, snapshot: Snapshot | None) -> None:
        before, self._snapshot = self._snapshot, snapshot
        if snapshot and not (before and before.whole is snapshot.whole and before.pressure == snapshot.pressure):
            events = sorted((*snapshot.whole.events, *snapshot.whole.incidents), key=lambda e: e.type == "goal")
            self._marks = [(position(e, snapshot.match.comments) + 1, e) for e in events if e.type != "assist"]
            plays = (play for play in snapshot.whole.plays if not play.event_id)
            self._chances = [(position(play, snapshot.match.comments) + 1, play) for play in plays]
            self._pressure, self._ticks = _smoothed(snapshot.pressure), _ticks(snapshot)
        self.update()

    def picture(self) -> QImage:
        """The whole match, with its title and key, for print."""
        assert self._snapshot
        state, c = self._snapshot.whole, colours()
        image = QImage(2000, 600, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(2)
        image.fill(QColor(c.paper))
        with QPainter(image) as painter:
            painter.setPen(QColor(c.text))
            painter.setFont(scaled_font(self, 1.6, True))
            title = f"{state.home} {state.score[0]}–{state.score[1]} {state.away}"
            painter.drawText(QRectF(30, 14, 940, 40), Qt.AlignmentFlag.AlignVCenter, title)
            painter.setPen(QColor(c.muted))
            painter.setFont(self.font())
            key = f"{state.home} above the line, {state.away} below. {_EXPLANATION}"
            painter.drawText(QRectF(30, 262, 940, 24), Qt.AlignmentFlag.AlignVCenter, key)
            self._draw(painter, QRectF(30, 66, 940, 186))
        return image

    def paintEvent(self, _event: QPaintEvent) -> None:
        if not self._snapshot:
            return
        c, box = colours(), self._box()
        with QPainter(self) as painter:
            self._draw(painter, box)
            x = self._x(self.value(), box)
            painter.fillRect(QRectF(x + 7, 0, self.width(), box.height()), faded(c.paper, 0.68))
            painter.setPen(QPen(QColor(c.accent if self.hasFocus() else c.text), 1.5))
            painter.drawLine(QPointF(x, _MARK_ROW), QPointF(x, box.height() - _LABEL_ROW - _MARK_ROW))
            painter.setBrush(QColor(c.accent if self.hasFocus() else c.paper))
            painter.drawEllipse(QPointF(x, (box.height() - _LABEL_ROW) / 2), 5, 5)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.setValue(round((event.position().x() - _EDGE) / self._box().width() * self.maximum()))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self._snapshot:
            match = self._snapshot.match
            marks = [(place, describe(marked, match)) for place, marked in self._marks]
            marks += [(place, describe_play(play, match)) for place, play in self._chances]
            told = "\n".join(text for place, text in marks if abs(self._x(place, self._box()) - event.pos().x()) < 8)
            QToolTip.showText(event.globalPos(), plain_tip(told or _EXPLANATION), self)
            return True
        return super().event(event)

    def _box(self) -> QRectF:
        return QRectF(_EDGE, 0, self.width() - 2 * _EDGE, self.height())

    def _x(self, count: int, box: QRectF) -> float:
        return box.left() + box.width() * count / max(1, self.maximum())

    def _draw(self, painter: QPainter, box: QRectF) -> None:
        c, axis = colours(), box.top() + (box.height() - _LABEL_ROW) / 2
        reach = axis - box.top() - _MARK_ROW
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(scaled_font(self, 0.82))
        free_from = 0.0
        for count, text in self._ticks:
            if (x := self._x(count, box)) > free_from:
                painter.setPen(QColor(c.line))
                painter.drawLine(QPointF(x, box.top() + 4), QPointF(x, box.bottom() - _LABEL_ROW))
                painter.setPen(QColor(c.muted))
                left = min(x - 20, box.right() + _EDGE - 20 - painter.fontMetrics().horizontalAdvance(text) / 2)
                painter.drawText(QRectF(left, box.bottom() - _LABEL_ROW, 40, 15), Qt.AlignmentFlag.AlignCenter, text)
                free_from = x + 30
        curve = QPainterPath(QPointF(box.left(), axis))
        points = [QPointF(self._x(n, box), axis - value * reach) for n, value in enumerate(self._pressure, 1)]
        for point, following in pairwise(points):
            curve.quadTo(point, (point + following) / 2)
        curve.lineTo(box.right(), axis)
        for side in SIDES:
            painter.setClipRect(QRectF(box.left(), axis - reach * (side == "home"), box.width(), reach))
            painter.fillPath(curve, faded(c.team(side), 0.45))
        painter.setClipping(False)
        painter.setPen(faded(c.muted, 0.6))
        painter.drawLine(QPointF(box.left(), axis), QPointF(box.right(), axis))
        for count, play in self._chances:
            offset = reach * {"home": -0.55, "away": 0.55, None: 0}[play.team]
            draw_chance(painter, QPointF(self._x(count, box), axis + offset), play)
        for count, event in self._marks:
            offset = (reach + _MARK_ROW / 2) * (-1 if event.scoring_side == "home" else 1)
            draw_mark(painter, QPointF(self._x(count, box), axis + offset), event)


def _smoothed(values: tuple[float, ...]) -> list[float]:
    padding = (0.0,) * (len(_SMOOTHING) // 2)
    padded = padding + values + padding
    sums = [sum(weight * padded[n + k] for k, weight in enumerate(_SMOOTHING)) for n in range(len(values))]
    peak = max(map(abs, sums), default=0) or 1
    return [value / peak for value in sums]


def _ticks(snapshot: Snapshot) -> list[tuple[int, str]]:
    """The first comment of each quarter of an hour, and the whistles."""
    ticks: dict[int | str, tuple[int, str]] = {}
    for count, (comment, phase) in enumerate(zip(snapshot.match.comments, snapshot.whole.phases, strict=False), 1):
        if name := {"first_half": "KO", "half_time": "HT", "second_half": "HT", "full_time": "FT"}.get(phase):
            ticks.setdefault(name, (count, name))
        if comment.minute and (quarter := comment.minute.base // 15) not in (0, 3):
            ticks.setdefault(quarter, (count, minute_text(comment.minute)))
    return list(ticks.values())
