"""The score header: teams, score, clock and scorers at a glance."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.bridge.workspace import Workspace
from app.window.dialogs.match_details import DetailsForm
from app.window.events import date_text, minute_text
from app.window.theme import colours, scaled_font
from app.window.widgets import STRETCH, action, column, row, tool
from core.match import SIDES, Side
from core.tracking.state import State

_PHASES = {
    "pre_match": "Before kick-off",
    "first_half": "First half",
    "half_time": "Half-time",
    "second_half": "Second half",
    "extra_time": "Extra time",
    "shootout": "Penalties",
    "full_time": "Full time",
    "abandoned": "Abandoned",
    "postponed": "Postponed",
    "cancelled": "Cancelled",
}
_Align = Qt.AlignmentFlag


def clock_text(state: State) -> str:
    running = state.phase in ("first_half", "second_half", "extra_time")
    parts = [
        "After extra time" if state.phase == "full_time" and state.extra_time else _PHASES[state.phase],
        minute_text(state.clock) if running else "",
        "{}–{} on penalties".format(*state.shootout) if state.shootout else "",
        "{}–{} on aggregate".format(*state.aggregate) if state.aggregate else "",
        "⚠ check the score" if state.doubts else "",
    ]
    return " · ".join(filter(None, parts))


def scorers_text(state: State, side: Side) -> str:
    goals: dict[str, list[str]] = {}
    for goal in (goal for goal in state.goals if goal.scoring_side == side):
        note = minute_text(goal.minute) + " o.g." * goal.own_goal + " pen" * goal.penalty + " ⚠" * bool(goal.doubts)
        goals.setdefault(goal.player or "Unnamed", []).append(note.strip())
    return "  ·  ".join(f"{name} {', '.join(filter(None, notes))}".strip() for name, notes in goals.items())


class Scoreboard(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.setAccessibleName("Score")
        self.setFixedHeight(self.sizeHint().height())
        self.details = action(self, "Match d&etails…", self._change_details, short="Details…")
        self._button = tool(self.details)
        self.setLayout(column(row(STRETCH, self._button), STRETCH, margin=2))
        workspace.redrawn.connect(self._redraw)

    def sizeHint(self) -> QSize:
        return QSize(600, QFontMetrics(scaled_font(self, 2.6)).height() + self.fontMetrics().height())

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        self.details.trigger()

    def _change_details(self) -> None:
        if match := self._workspace.current:
            DetailsForm(self, match).open()

    def _redraw(self) -> None:
        self.details.setEnabled(bool(self._workspace.current))
        if snapshot := self._workspace.snapshot:
            state = snapshot.state
            spoken = f"{state.home} {state.score[0]}, {state.away} {state.score[1]}. {clock_text(state)}"
            self.setAccessibleDescription(spoken)
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        if not (current := self._workspace.current):
            return
        match, c = current.shown, colours()
        state = current.snapshot.state if current.snapshot else State(match.home, match.away)
        known = bool(current.snapshot and (current.snapshot.tracked or not match.comments))
        middle, line = self.width() / 2, self.fontMetrics().height()
        top = self.height() - line
        clock, clock_font = clock_text(state) if known else "Reading the commentary…", scaled_font(self, 0.95, True)
        gap = max(7.0 * self.fontInfo().pixelSize(), QFontMetrics(clock_font).horizontalAdvance(clock) / 2 + 24)
        with QPainter(self) as painter:

            def write(text: str, box: QRectF, align: _Align, font: QFont, colour: QColor | str) -> None:
                painter.setFont(font)
                painter.setPen(QColor(colour))
                fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
                painter.drawText(box, align | _Align.AlignVCenter, fitted)

            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            score, centre = "{} – {}".format(*state.score) if known and not state.unplayed else "–", _Align.AlignHCenter
            write(score, QRectF(middle - gap, 0, 2 * gap, top), centre, scaled_font(self, 2.6, True), c.text)
            tint = c.warning if state.doubts else c.muted if state.finished or not known else c.accent
            write(clock, QRectF(middle - gap, top - 2, 2 * gap, line), centre, clock_font, tint)
            width, name_font = middle - gap - 16, scaled_font(self, 1.6, True)
            spare = width - QFontMetrics(name_font).horizontalAdvance(match.home) - 24
            occasion = " · ".join(filter(None, (state.competition, state.venue, date_text(match.date))))
            write(occasion, QRectF(0, 4, max(0, spare), line + 6), _Align.AlignLeft, scaled_font(self, 0.92), c.muted)
            for side in SIDES:
                left, align = (0.0, _Align.AlignRight) if side == "home" else (middle + gap + 16, _Align.AlignLeft)
                room = width if side == "home" else width - self._button.width() - 8
                write(match.team(side), QRectF(left, 4, room, top - 4), align, name_font, c.text)
                write(scorers_text(state, side), QRectF(left, top - 6, width, line), align, self.font(), c.muted)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(c.team(side))
                bar = middle - gap - 4 if side == "home" else middle + gap
                painter.drawRoundedRect(QRectF(bar, 12, 4, self.height() - 18), 2, 2)
