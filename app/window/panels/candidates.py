"""The other readings of a doubtful event, each one click away."""

import time
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QApplication, QFrame, QPushButton, QSizePolicy

from app.bridge.open_match import OpenMatch
from app.window.events import kind_text, minute_text
from app.window.widgets import button, column, label, no_mnemonic, plain_tip
from core.tracking import corrections
from core.tracking.state import Event, OtherReading

_MOST_OFFERED = 4


class Candidates(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._match: OpenMatch | None = None
        self._event: Event | None = None
        self._offered: list[OtherReading] = []
        self._deaf_until = 0.0  # the second half of a double click must not answer the next question
        self.setProperty("role", "notice")
        self.question = label(role="heading", wrap=True)
        self.buttons: list[QPushButton] = [button("", partial(self._choose, n)) for n in range(_MOST_OFFERED)]
        for one in self.buttons:
            one.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(column(self.question, *self.buttons, spacing=4, margin=8))
        self.hide()

    def offer(self, chosen: Event | None, match: OpenMatch | None) -> None:
        """For the chosen event, or else for the first that has any. The present reading is one of them."""
        self._match, snapshot = match, match.snapshot if match else None
        events = (chosen, *snapshot.state.events, *snapshot.state.incidents) if snapshot else ()
        self._event = event = next((e for e in events if e and e.doubts and e.candidates), None)
        self.setVisible(bool(event))
        if not event or not snapshot:
            return
        present = [OtherReading(event.player, event.team, event.own_goal)] if event.player else []
        self._offered = list(dict.fromkeys((*present, *event.candidates)))[:_MOST_OFFERED]
        self.question.setText(f"{minute_text(event.minute)} {kind_text(event)}: whose was it?".strip())
        for number, one in enumerate(self.buttons):
            one.setVisible(number < len(self._offered))
        for one, who in zip(self.buttons, self._offered, strict=False):
            text = f"{who.player}{', own goal' * who.own_goal} ({snapshot.match.team(who.team)})"
            one.setText(no_mnemonic(text))
            one.setToolTip(plain_tip(text))

    def _choose(self, number: int) -> None:
        if (match := self._match) and (event := self._event) and time.monotonic() > self._deaf_until:
            self._deaf_until = time.monotonic() + QApplication.doubleClickInterval() / 1000
            who = self._offered[number]
            penalty = event.penalty and not who.own_goal
            chosen = replace(event, player=who.player, team=who.team, own_goal=who.own_goal, penalty=penalty)
            match.correct(f"choosing {no_mnemonic(who.player)}", corrections.change(event, chosen))
