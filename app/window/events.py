"""How an event is worded and drawn. Each kind has its own shape, so colour is never the only signal."""

from PySide6.QtCore import QDate, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from app.window.theme import colours
from core.clock import Minute
from core.match import Match
from core.tracking.state import Event, State

KINDS = {
    "goal": "Goal",
    "assist": "Assist",
    "yellow_card": "Yellow card",
    "red_card": "Red card",
    "substitution": "Substitution",
    "disallowed_goal": "Disallowed goal",
    "missed_penalty": "Missed penalty",
    "rescinded_card": "Rescinded card",
    "staff_card": "Card for staff",
}


def minute_text(minute: Minute | None) -> str:
    return f"{minute}′" if minute else ""


def date_text(iso: str | None) -> str:
    day = QDate.fromString((iso or "")[:10], Qt.DateFormat.ISODate)
    return day.toString("d MMM yyyy")


def kind_text(event: Event) -> str:
    if event.own_goal:
        return "Own goal"
    if event.second_yellow:
        return "Second yellow"
    return "Penalty goal" if event.type == "goal" and event.penalty else KINDS[event.type]


def describe(event: Event, match: Match) -> str:
    who = (event.player or "unnamed player") + (f" for {event.player_off}" if event.player_off else "")
    return f"{kind_text(event)}: {who} ({match.team(event.team)}) {minute_text(event.minute)}".strip()


def in_order(state: State, match: Match) -> list[Event]:
    """The events in the state's own order, with each incident put in by its comment."""
    index = {comment.id: number for number, comment in enumerate(match.comments)}
    merged = list(state.events)
    for incident in state.incidents:
        own = index.get(incident.comment_id or "", len(index))
        later = (n for n, event in enumerate(merged) if index.get(event.comment_id or "", -1) > own)
        merged.insert(next(later, len(merged)), incident)
    return merged


def draw_mark(painter: QPainter, centre: QPointF, event: Event) -> None:
    """About 14 pixels square."""
    c = colours()
    team = c.team(event.scoring_side)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(centre)
    painter.setPen(QPen(team, 1.6, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if event.type == "goal":
        painter.setBrush(team)
        painter.drawEllipse(QPointF(), 6, 6)
        painter.setBrush(QColor(c.paper))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.drawPolygon([QPointF(*p) for p in ((0, -3.4), (3.2, -1), (2, 2.8), (-2, 2.8), (-3.2, -1))])
    elif event.type in ("disallowed_goal", "missed_penalty"):
        painter.drawEllipse(QPointF(), 5.5, 5.5)
        painter.drawLine(-4, 4, 4, -4)
    elif event.type == "assist":
        painter.drawPolyline([QPointF(-3, -5), QPointF(-3, 2), QPointF(4, 2)])
        painter.drawPolyline([QPointF(1, -1), QPointF(4, 2), QPointF(1, 5)])
    elif event.type == "substitution":
        for sign in (1, -1):
            points = ((-4, -2), (4, -2), (1.5, -4.5))
            painter.drawPolyline([QPointF(sign * x, sign * y) for x, y in points])
    else:
        fill = {"yellow_card": "#f2c018", "red_card": "#dc3030"}.get(event.type)
        if fill:
            painter.setBrush(QColor(fill))
            painter.setPen(Qt.PenStyle.NoPen)
        painter.drawRoundedRect(-5, -6, 10, 13, 2, 2)
        if event.type == "red_card":
            painter.setPen(QPen(QColor("white"), 1.4))
            painter.drawLine(QPointF(-2, -1.5), QPointF(2, 2.5))
            painter.drawLine(QPointF(-2, 2.5), QPointF(2, -1.5))
    painter.restore()
