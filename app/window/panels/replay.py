"""The replay's controls, beside the timeline."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import QComboBox, QWidget

from app.bridge.workspace import Workspace
from app.window.panels.timeline import KEY, TimelineSlider
from app.window.theme import icon, scaled_font
from app.window.widgets import STRETCH, action, column, label, named, row, tool

SPEEDS = (1, 2, 4, 8, 16)


class ReplayBar(QWidget):
    moved = Signal()  # by the user

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._icons = {False: icon("play"), True: icon("pause")}
        self.play = action(self, "&Play or pause the replay", self._toggle, "Ctrl+R", picture="play")
        self.back = action(self, "&Back one comment", lambda: self._step(-1), "Ctrl+[", picture="back")
        self.forward = action(self, "&Forward one comment", lambda: self._step(1), "Ctrl+]", picture="forward")
        self.latest = action(self, "Go to the &latest", lambda: self._seek(None), "Ctrl+J", picture="latest")
        self.speed = named(QComboBox(), "Replay speed")
        self.speed.addItems([f"Speed {speed}×" for speed in SPEEDS])
        self.speed.activated.connect(self._set_speed)
        self.timeline = TimelineSlider()
        self.timeline.valueChanged.connect(self._seek)
        buttons = [tool(one) for one in (self.back, self.play, self.forward, self.latest)]
        for button in buttons:
            button.setIconSize(QSize(20, 20))
        key = label("\n".join(KEY), "muted", wrap=True)
        key.setFont(scaled_font(self, 0.82))
        key.setFixedWidth(9 * self.fontInfo().pixelSize())
        key.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        controls = column(STRETCH, row(*buttons, spacing=0), self.speed, STRETCH, spacing=2)
        layout = row(controls, self.timeline, key, spacing=10)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        workspace.status_changed.connect(self._redraw)

    def _redraw(self) -> None:
        if match := self._workspace.current:
            with QSignalBlocker(self.timeline):
                self.timeline.setRange(0, len(match.match.comments))
                self.timeline.setValue(match.position)
            self.play.setIcon(self._icons[match.playing])
            self.speed.setCurrentIndex(SPEEDS.index(match.speed))
        self.timeline.show_match(self._workspace.snapshot)
        self.play.setEnabled(bool(match and match.match.comments))
        self.back.setEnabled(bool(match and match.position))
        for one in (self.forward, self.latest):
            one.setEnabled(bool(match and match.upto is not None))

    def _toggle(self) -> None:
        if match := self._workspace.current:
            match.play(not match.playing)
            self.moved.emit()

    def _step(self, by: int) -> None:
        if match := self._workspace.current:
            match.play(False)
            self._seek(match.position + by)

    def _seek(self, upto: int | None) -> None:
        if match := self._workspace.current:
            match.seek(upto)
            self.moved.emit()

    def _set_speed(self, index: int) -> None:
        if match := self._workspace.current:
            match.set_speed(SPEEDS[index])
