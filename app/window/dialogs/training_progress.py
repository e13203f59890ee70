"""How far a training run has come: a bar, the time left, the device and the loss curve."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from app.window.theme import colours
from app.window.widgets import STRETCH, column, label, named, row
from ml.training.progress import ProgressReport

_ALIGN = Qt.AlignmentFlag


def time_left(seconds: float) -> str:
    hours, minutes = divmod(math.ceil(seconds / 60), 60)
    if seconds < 60:
        return "less than a minute left"
    return f"about {hours} h {minutes} min left" if hours else f"about {minutes} min left"


class LossCurve(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.points: list[tuple[int, float]] = []  # step and loss
        self.setAccessibleName("Loss curve")
        self.setMinimumHeight(130)

    def paintEvent(self, _event: QPaintEvent) -> None:
        c, line = colours(), self.fontMetrics().height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(c.muted))
            if len(self.points) < 2:
                painter.drawText(self.rect(), _ALIGN.AlignCenter, "The loss is drawn here. It should fall.")
                return
            (first, _), (last, _) = self.points[0], self.points[-1]
            highest = max(loss for _, loss in self.points) or 1.0
            margin = self.fontMetrics().horizontalAdvance("0.0000") + 8
            plot = QRectF(self.rect()).adjusted(margin, line / 2, -2, -line - 4)
            for share in (0, 0.5, 1):
                y = plot.bottom() - share * plot.height()
                painter.setPen(QColor(c.line))
                painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
                painter.setPen(QColor(c.muted))
                painter.drawText(QRectF(0, y - line / 2, margin - 8, line), _ALIGN.AlignRight, f"{share * highest:.3g}")
            below = QRectF(plot.left(), plot.bottom() + 4, plot.width(), line)
            painter.drawText(below, _ALIGN.AlignLeft, f"step {first}")
            painter.drawText(below, _ALIGN.AlignRight, f"step {last}")
            across, up = plot.width() / max(1, last - first), plot.height() / highest
            shown = [*self.points[:: max(1, len(self.points) // max(1, self.width()))], self.points[-1]]
            curve = [QPointF(plot.left() + (step - first) * across, plot.bottom() - loss * up) for step, loss in shown]
            painter.setPen(QPen(QColor(c.accent), 2))
            painter.drawPolyline(QPolygonF(curve))


class TrainingProgress(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.status, self.left = label("Nothing is training.", "heading", wrap=True), label(role="muted")
        self.device, self.loss = label(role="muted"), label(role="muted")
        self.bar, self.curve = named(QProgressBar(textVisible=False), "Training progress"), LossCurve()
        top = row(self.status, self.left)
        top.setStretch(0, 1)
        layout = column(top, self.bar, self.curve, row(self.device, STRETCH, self.loss), spacing=8, margin=12)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self._part = 0

    def begin(self) -> None:
        self.rest("Preparing the data and the model…")
        self.bar.setRange(0, 0)
        self._part, self.curve.points = 0, []
        self.device.clear()
        self.loss.clear()
        self.curve.update()

    def rest(self, status: str) -> None:
        self.status.setText(status)
        self.left.clear()
        self.bar.setRange(0, 1000)

    def show_step(self, name: str, event: ProgressReport) -> None:
        if event["part"] != self._part:
            self._part, self.curve.points = event["part"], []
        self.curve.points.append((event["step"], event["loss"]))
        self.curve.update()
        part = f"part {event['part']}, " * (event["part"] > 1)
        self.rest(f"Training {name}: {part}epoch {event['epoch']}, step {event['step']} of {event['steps']}")
        # By time, since a time budget may end the run before its last step.
        self.bar.setValue(round(1000 * event["seconds"] / max(0.1, event["seconds"] + event["seconds_left"])))
        self.left.setText(time_left(event["seconds_left"]))
        self.device.setText(f"Device: {event['device']}")
        self.loss.setText(f"Loss {event['loss']:.3f}")
