"""What a form about a match takes from the library of clubs."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from app.window.widgets import Completer, button, label, no_mnemonic, row
from core.clubs.using import find_club
from core.match import Club


class KnownClubs(QWidget):
    """Completes the teams' names, says which are known, and offers the home club's ground as the venue."""

    def __init__(self, clubs: Sequence[Club], home: QLineEdit, away: QLineEdit, venue: QLineEdit) -> None:
        super().__init__()
        self._clubs, self._teams, self._venue, self._ground = clubs, (home, away), venue, ""
        self.note = label(role="muted", wrap=True)
        self.ground = button("", lambda: venue.setText(self._ground))
        layout = row(self.note, self.ground)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        for box in self._teams if clubs else ():
            box.setCompleter(Completer(box, [club.name for club in clubs]))
        for box in (home, away, venue):
            box.textChanged.connect(self._look_up)
        self.hide()

    def _look_up(self) -> None:
        home, away = (find_club(box.text(), self._clubs) for box in self._teams)
        self._ground = home.ground if home and not self._venue.text().strip() else ""
        self.note.setText(f"From your clubs: {' and '.join(club.name for club in (home, away) if club)}")
        self.ground.setText(no_mnemonic(f"At {self._ground}"))
        self.ground.setVisible(bool(self._ground))
        self.setVisible(bool(home or away))
