"""For a reporter with no feed: type the commentary, with the clock running and names completed."""

import re
import time
from dataclasses import replace
from functools import partial
from uuid import uuid4

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from app.bridge.workspace import Workspace
from app.window.widgets import STRETCH, Completer, action, button, column, field, fill_menu, menu_button, row
from core.clock import LAST_MINUTE, Minute, parse_minute
from core.errors import MatchdeskError
from core.match import Comment
from core.readers.plain import read_lines
from core.text import simplify, words

_PERIODS = {
    "Kick-off": (0, 45),
    "Second half": (45, 90),
    "Extra time": (90, 105),
    "Extra time, second half": (105, 120),
}
_LAST_WORD = re.compile(r"[^\W\d_]{2,}$")


class NameEntry(QLineEdit):
    """Offers the names that have a word beginning as the last word typed, if that has a capital."""

    def __init__(self) -> None:
        super().__init__(placeholderText="What happened? Enter adds it", maxLength=10**6)
        self.setAccessibleName("New comment")
        self.names: list[str] = []
        self.offer = Completer(self)
        self.offer.setWidget(self)
        self.offer.activated.connect(self._complete)
        self.textEdited.connect(self._suggest)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.offer.popup()
        if popup and popup.isVisible() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab):
            event.ignore()  # the completer takes it
        else:
            super().keyPressEvent(event)

    def _suggest(self) -> None:
        typed = _LAST_WORD.search(self.text()[: self.cursorPosition()])
        start = simplify(typed[0]) if typed and typed[0][0].isupper() else None
        fitting = [name for name in self.names if start and any(word.startswith(start) for word in words(name))]
        self.offer.offers.setStringList([] if typed and any(typed[0] in name.split() for name in fitting) else fitting)
        if popup := self.offer.popup():
            if self.offer.offers.rowCount():
                self.offer.complete()
                popup.setCurrentIndex(self.offer.completionModel().index(0, 0))
            else:
                popup.hide()

    def _complete(self, name: str) -> None:
        before = self.text()[: self.cursorPosition()]
        if typed := _LAST_WORD.search(before):
            first_name = f"{name.split()[0]} "
            again = len(first_name) * before[: typed.start()].endswith(first_name)
            self.cursorBackward(True, len(typed[0]) + again)
            self.insert(name)


class TypingBar(QWidget):
    added = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._revising: Comment | None = None
        self._in_view = ""
        self._unsent: dict[str, str] = {}  # by match
        self.minute = field("Minute", hint="Min")
        self.minute.setFixedWidth(self.fontMetrics().horizontalAdvance("90+10") + 22)
        self.entry = NameEntry()
        starts = [action(self, name, partial(self._set_clock, *period)) for name, period in _PERIODS.items()]
        resume = action(self, "Run on from the minute typed", self._run_from_typed)
        self.clock_menu = fill_menu(QMenu(self), [*starts, resume, None, action(self, "Stop", self._set_clock)])
        self._clock = menu_button("Clock", self.clock_menu)
        self._send = button("Add", self._add, "primary")
        self.setLayout(column(self.entry, row(self.minute, self._clock, STRETCH, self._send), margin=4))
        self.entry.returnPressed.connect(self._add)
        self.minute.returnPressed.connect(self._add)
        ticker = QTimer(self, interval=1000)
        ticker.timeout.connect(self._tick)
        ticker.start()
        workspace.switched.connect(self._switch)
        workspace.redrawn.connect(self._learn_names)

    def revise(self, comment: Comment) -> None:
        self._load(comment, comment.text)
        self.entry.setFocus()

    def _load(self, revising: Comment | None, text: str) -> None:
        self._revising = revising
        self.minute.setText(str(revising.minute or "") if revising else "")
        self.entry.setText(text)
        self._send.setText("Save" if revising else "Add")

    def _switch(self) -> None:
        self._unsent[self._in_view] = "" if self._revising else self.entry.text()
        self._in_view = self._workspace.current.id if self._workspace.current else ""
        self._load(None, self._unsent.get(self._in_view, ""))
        self._tick()

    def _learn_names(self) -> None:
        if snapshot := self._workspace.snapshot:
            players = [name for sheet in snapshot.sheets.values() for name in (*sheet.starters, *sheet.bench)]
            self.entry.names = [*players, snapshot.match.home, snapshot.match.away]

    def _running(self) -> tuple[Minute, int] | None:
        """The minute, and the seconds on the clock."""
        if not (clock := self._workspace.preferences["match_clocks"].get(self._in_view)):
            return None
        seconds = max(0, int(time.time() - clock["zero"]))
        minute = seconds // 60 + 1
        return (
            (Minute(min(minute, clock["end"]), max(0, minute - clock["end"])), seconds)
            if minute <= LAST_MINUTE
            else None
        )

    def _tick(self) -> None:
        running = self._running()
        self.minute.setPlaceholderText(str(running[0]) if running else "Min")
        self._clock.setText("Clock {}:{:02} ▾".format(*divmod(running[1], 60)) if running else "Start the clock ▾")

    def _set_clock(self, start: int = 0, end: int | None = None) -> None:
        """Without an end, the clock stops. It is kept as a time of day, so it runs on through a restart."""
        clocks = {key: one for key, one in self._workspace.preferences["match_clocks"].items() if key != self._in_view}
        running = {self._in_view: {"zero": time.time() - 60 * start, "end": end}} if end else {}
        self._workspace.preferences["match_clocks"] = clocks | running
        self._tick()
        self.entry.setFocus()

    def _run_from_typed(self) -> None:
        if minute := parse_minute(self.minute.text()):
            end = next((end for _, end in _PERIODS.values() if minute.base <= end), LAST_MINUTE)
            self._set_clock(minute.elapsed - 1, end)
            self.minute.clear()
        else:
            self._workspace.failed.emit("Type the minute first, as 23 or 45+2.")

    def _add(self) -> None:
        match, text, stamp = self._workspace.current, self.entry.text().strip(), self.minute.text().strip()
        if not match or not text:
            self._load(None, "")
            return
        try:
            if stamp and not parse_minute(stamp):
                raise MatchdeskError(f"“{stamp}” is not a minute. Type it as 23 or 45+2.")
            comments, running = list(match.match.comments), self._running()
            if old := self._revising:
                comments = [Comment(c.id, parse_minute(stamp), text) if c.id == old.id else c for c in comments]
            else:
                for own, line in read_lines(text) or [(None, text)]:  # several lines, when pasted
                    minute = own or parse_minute(stamp) or (running[0] if running else None)
                    later = (n for n, c in enumerate(comments) if minute and c.minute and c.minute > minute)
                    place = next(later, len(comments)) if own or stamp else len(comments)
                    comments.insert(place, Comment(uuid4().hex[:12], minute, line))
            match.retype("typing a comment", replace(match.match, comments=tuple(comments)))
        except MatchdeskError as error:
            self._workspace.failed.emit(str(error))
        else:
            self._load(None, "")
            self.entry.setFocus()
            self.added.emit()
