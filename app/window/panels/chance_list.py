"""The chances that the commentary describes: each side's, each player's, and one by one to correct."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QTabBar, QWidget

from app.bridge.snapshot import Snapshot
from app.bridge.workspace import Workspace
from app.window.chances import NOT_OFFICIAL, comments_of, outcome_text, player_tallies, side_tally
from app.window.dialogs.play_form import SHOTS, PlayForm
from app.window.events import minute_text
from app.window.rows import Row, RowList
from app.window.theme import colours, faded, scaled_font
from app.window.widgets import STRETCH, action, column, label, named, row, tool
from core.match import SIDES, Comment
from core.tracking import corrections
from core.tracking.happenings import Play
from core.tracking.state import State

_Align = Qt.AlignmentFlag
_MEASURES = ("Chances described", "On target", "Big chances")


def _play_rows(snapshot: Snapshot) -> list[Row]:
    events = {event.id: event for event in (*snapshot.state.events, *snapshot.state.incidents)}

    def listed(play: Play) -> Row:
        team = snapshot.match.team(play.team) if play.team else "Side unknown"
        parts = (outcome_text(play), SHOTS.get(play.shot or ""), team, "✓ checked" * play.corrected)
        detail = " · ".join(filter(None, parts)) + (f"\n⚠ {' '.join(play.doubts)}" if play.doubts else "")
        title, mark = play.shooter or "Unnamed player", events.get(play.event_id or "")
        return Row(play.id, title, detail, minute_text(play.minute), mark, bool(play.doubts), play=play)

    return [listed(play) for play in reversed(snapshot.state.plays)]


def _player_rows(snapshot: Snapshot) -> list[Row]:
    return [
        Row(
            f"{side} {name}",
            name,
            " · ".join((str(tally), snapshot.match.team(side) if side else "Side unknown")),
            str(len(tally.plays)),
            value=comments_of((*tally.plays, *tally.created)),
        )
        for (side, name), tally in player_tallies(snapshot.state).items()
    ]


class _Totals(QWidget):
    """The home side is on the left, as on the scoreboard."""

    def __init__(self) -> None:
        super().__init__()
        self.figures: dict[str, tuple[int, int]] = {}
        self._line = self.fontMetrics().height() + 10
        self.setFixedHeight(len(_MEASURES) * self._line)
        self.setAccessibleName("Chances described")

    def count(self, state: State) -> None:
        home, away = ((len(t.plays), t.on_target, t.big) for t in (side_tally(state, side) for side in SIDES))
        self.figures = dict(zip(_MEASURES, zip(home, away, strict=True), strict=True))
        spoken = (f"{name}: {state.home} {a}, {state.away} {b}." for name, (a, b) in self.figures.items())
        self.setAccessibleDescription(" ".join((*spoken, NOT_OFFICIAL)))
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        c, width = colours(), self.width()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, (name, counts) in enumerate(self.figures.items()):
                box = QRectF(0, number * self._line, width, self._line - 10)
                painter.setFont(scaled_font(self, 1 if number == 0 else 0.92, bold=number == 0))
                painter.setPen(QColor(c.muted if number else c.text))
                painter.drawText(box, _Align.AlignCenter, name)
                painter.setFont(scaled_font(self, 1, bold=True))
                for side, count in zip(SIDES, counts, strict=True):
                    home, length = side == "home", (width - 3) * (count / sum(counts) if any(counts) else 0.5)
                    painter.setPen(c.team(side))
                    painter.drawText(box, _Align.AlignLeft if home else _Align.AlignRight, str(count))
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(faded(c.team(side), 0.7) if count else QColor(c.line))
                    painter.drawRoundedRect(QRectF(0 if home else width - length, box.bottom() + 1, length, 3), 1, 1)


class ChancePanel(QWidget):
    sources_picked = Signal(list)  # comment ids

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.totals, self.note = _Totals(), label(NOT_OFFICIAL, "muted", wrap=True)
        self.note.setFont(scaled_font(self, 0.85))
        self.note.setAlignment(_Align.AlignHCenter)
        self.view = named(QTabBar(), "List the chances")
        for title in ("One by one", "By player"):
            self.view.addTab(title)
        self.list = RowList("Chances", "Shots and headers appear here.", "90+10′")
        self.list.setProperty("role", "bare")
        self.confirm = action(self, "Confirm the chance", self._confirm, short="Confirm")
        self.change = action(self, "Change the chance…", self._change, short="Change…")
        self.delete = action(self, "Delete the chance", self._delete, short="Delete")
        self.add = action(self, "Add a cha&nce…", lambda: self.ask_add(None), short="Add…")
        tools = row(tool(self.confirm), tool(self.change), tool(self.delete), STRETCH, tool(self.add), spacing=0)
        head = column(self.totals, self.note, spacing=0)
        head.setContentsMargins(8, 10, 8, 0)
        self.setLayout(column(head, self.view, self.list, tools, spacing=4))
        self.list.picked.connect(self._picked)
        self.list.activated.connect(self.change.trigger)
        self.view.currentChanged.connect(self._redraw)
        workspace.redrawn.connect(self._redraw)

    @property
    def _chosen(self) -> Play | None:
        return self.list.chosen.play if self.list.chosen else None

    def ask_add(self, comment: Comment | None) -> None:
        if (match := self._workspace.current) and match.snapshot:
            PlayForm(self, match, match.snapshot, None, comment).open()

    def _redraw(self) -> None:
        snapshot, by_player = self._workspace.snapshot, self.view.currentIndex() == 1
        state = snapshot.state if snapshot else State("", "")
        self.totals.count(state)
        unplaced = len(side_tally(state, None).plays)
        self.note.setText(NOT_OFFICIAL + f" {unplaced} more with no side known." * bool(unplaced))
        self.list.widest_lead = "00" if by_player else "90+10′"
        self.list.fill((_player_rows if by_player else _play_rows)(snapshot) if snapshot else [])
        self._enable()

    def _enable(self) -> None:
        play = self._chosen
        self.confirm.setEnabled(bool(play and not play.corrected))
        self.change.setEnabled(bool(play))
        self.delete.setEnabled(bool(play))
        self.add.setEnabled(bool(self._workspace.snapshot))

    def _picked(self) -> None:
        self._enable()
        if chosen := self.list.chosen:
            self.sources_picked.emit(comments_of([chosen.play]) if chosen.play else chosen.value)

    def _change(self) -> None:
        if (match := self._workspace.current) and match.snapshot and (play := self._chosen):
            PlayForm(self, match, match.snapshot, play, None).open()

    def _confirm(self) -> None:
        if (match := self._workspace.current) and (play := self._chosen):
            match.correct("confirming a chance", corrections.confirm(play))

    def _delete(self) -> None:
        if (match := self._workspace.current) and (play := self._chosen):
            match.correct("deleting an event" if play.event_id else "deleting a chance", corrections.delete(play))
