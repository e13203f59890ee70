"""What the forms for events and chances share: names linked to the team sheets, and a place in the match."""

from dataclasses import replace
from typing import TypeVar

from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QWidget

from app.bridge.snapshot import Snapshot
from app.window.widgets import abridged, column, label, named, set_role
from core.clock import Minute, parse_minute
from core.clubs.people import meant_by
from core.clubs.using import players
from core.errors import MatchdeskError
from core.limits import MAX_NAME_CHARACTERS
from core.match import SIDES, Side, SquadMember, opponent
from core.tracking.corrections import position
from core.tracking.happenings import Play
from core.tracking.state import Event

Timed = TypeVar("Timed", Event, Play)


def _players(snapshot: Snapshot, side: Side) -> list[SquadMember]:
    """With their nicknames, and spelt as the events spell them."""
    names = (*snapshot.sheets[side].starters, *snapshot.sheets[side].bench)
    return [replace(one, name=name) for one, name in zip(players(snapshot.match, side), names, strict=True)]


class PlayerBox(QWidget):
    """Offers a side's players, and takes any name. A note under it says whom the name will mean."""

    def __init__(self, title: str, snapshot: Snapshot, name: str | None) -> None:
        super().__init__()
        self.box = named(QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert), title)
        self.note = label(role="muted", wrap=True)
        self.setLayout(column(self.box, self.note, spacing=2))
        self.setFocusProxy(self.box)
        self._match, self._given = snapshot.match, name
        self._players = {side: _players(snapshot, side) for side in SIDES}
        self._side: Side | None = None
        self._people: list[SquadMember] = []
        self._staff = False
        self.box.setCurrentText(name or "")
        self.box.currentTextChanged.connect(self._explain)

    def offer(self, side: Side, staff: bool = False) -> None:
        """What was typed stays, unless it named one of those who are no longer on offer."""
        box, club = self.box, self._match.club(side)
        manager = [SquadMember(club.manager)] if club and club.manager else []
        typed, was_offered = box.currentText(), box.findText(box.currentText()) >= 0
        self._side, self._staff, self._people = side, staff, manager if staff else self._players[side]
        box.clear()
        box.addItems([person.name for person in self._people])
        box.setCurrentText("" if was_offered and box.findText(typed) < 0 else typed)
        self._explain()

    def linked(self) -> str | None:
        """The name as the sheet has it. One that could mean two people is refused."""
        typed = " ".join(self.box.currentText().split())
        if not typed or not self._side or typed == self._given:
            return typed or None
        if len(typed) > MAX_NAME_CHARACTERS:
            raise MatchdeskError(f"A name can have at most {MAX_NAME_CHARACTERS} characters.")
        own = meant_by(typed, self._people)
        rivals = [] if own or self._staff else meant_by(typed, self._players[opponent(self._side)])
        if rivals and self._people:
            team = self._match.team(opponent(self._side))
            raise MatchdeskError(f"{rivals[0].name} plays for {team}. Change the team, or fix the team sheets.")
        own = own or meant_by(typed, self._people, slips=True)
        if len(own) > 1:
            raise MatchdeskError(f"“{typed}” could be {' or '.join(person.name for person in own)}.")
        return own[0].name if own else typed

    def _explain(self) -> None:
        typed = " ".join(self.box.currentText().split())
        try:
            name, role = self.linked(), "muted"
            unknown = name and self._people and not self._staff and self.box.findText(name) < 0
            text = "Not on the team sheet" if unknown else f"Means {name}" if name and name != typed else ""
        except MatchdeskError as error:
            text, role = str(error), "warning"
        self.note.setText(text)
        self.note.setVisible(bool(text))
        set_role(self.note, role)


def evidence(snapshot: Snapshot, comment_id: str | None) -> list[QLabel]:
    texts = (comment.text for comment in snapshot.match.comments if comment.id == comment_id)
    return [label(f"“{abridged(text, 400)}”", "muted", wrap=True) for text in texts]


def typed_minute(box: QLineEdit) -> Minute | None:
    if (stamp := box.text().strip()) and not parse_minute(stamp):
        raise MatchdeskError(f"“{stamp}” is not a minute. Type it as 23 or 45+2.")
    return parse_minute(stamp)


def in_its_period(timed: Timed, snapshot: Snapshot) -> Timed:
    if minute := timed.minute:
        extra = minute.base > 90 and snapshot.whole.extra_time
        return replace(timed, phase="extra_time" if extra else "second_half" if minute.base > 45 else "first_half")
    phases = snapshot.whole.phases[: position(timed, snapshot.match.comments) + 1]
    return replace(timed, phase=phases[-1]) if phases else timed
