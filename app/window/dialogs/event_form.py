"""Changing an event, or adding one."""

from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QWidget

from app.bridge.open_match import OpenMatch
from app.bridge.snapshot import Snapshot
from app.window.dialogs.correcting import PlayerBox, evidence, in_its_period, typed_minute
from app.window.dialogs.form import Form, labelled
from app.window.events import KINDS
from app.window.widgets import STRETCH, check_box, field, named, row
from core.errors import MatchdeskError
from core.match import SIDES, Comment
from core.tracking import corrections
from core.tracking.state import Event


class EventForm(Form):
    def __init__(
        self, parent: QWidget, match: OpenMatch, snapshot: Snapshot, event: Event | None, comment: Comment | None
    ) -> None:
        super().__init__(parent, "Change the event" if event else "Add an event", "Save" if event else "Add")
        self._match, self._snapshot, self._old = match, snapshot, event
        minute = comment.minute if comment else snapshot.state.clock
        self._start = start = event or Event("", "goal", "home", None, comment.id if comment else None, minute)
        self.kind, self.team = named(QComboBox(), "Kind"), named(QComboBox(), "Team")
        for kind, title in KINDS.items():
            self.kind.addItem(title, kind)
        self.team.addItems([snapshot.match.team(side) for side in SIDES])
        self.player = PlayerBox("Player", snapshot, start.player)
        self.player_off = PlayerBox("Player going off", snapshot, start.player_off)
        self.minute = field("Minute", str(start.minute or ""), "23 or 45+2")
        self.own_goal = check_box("&Own goal", start.own_goal)
        self.penalty = check_box("P&enalty", start.penalty)
        self.second_yellow = check_box("&Second yellow", start.second_yellow)
        self._fields = labelled(
            ("&Kind", self.kind),
            ("Player’s &team", self.team),
            ("&Player", self.player),
            ("&Replacing", self.player_off),
            ("&Minute", self.minute),
            ("", row(self.own_goal, self.penalty, self.second_yellow, STRETCH)),
        )
        self.lay_out(*evidence(snapshot, start.comment_id), self._fields)
        self.kind.setCurrentIndex(list(KINDS).index(start.type))
        self.team.setCurrentIndex(SIDES.index(start.team))
        self._offer_players()
        self._show_what_applies()
        self.team.currentIndexChanged.connect(self._offer_players)
        self.kind.currentIndexChanged.connect(self._offer_players)
        self.kind.currentIndexChanged.connect(self._show_what_applies)

    def _offer_players(self) -> None:
        for box in (self.player, self.player_off):
            box.offer(SIDES[self.team.currentIndex()], staff=self.kind.currentData() == "staff_card")

    def _show_what_applies(self) -> None:
        kind = self.kind.currentData()
        self._fields.setRowVisible(self.player_off, kind == "substitution")
        self.own_goal.setVisible(kind == "goal")
        self.penalty.setVisible(kind == "goal")
        self.second_yellow.setVisible(kind == "red_card")

    async def submit(self) -> None:
        kind, start = self.kind.currentData(), self._start
        player, minute = self.player.linked(), typed_minute(self.minute)
        if not player and kind not in ("goal", "disallowed_goal", "staff_card"):
            raise MatchdeskError("Name the player.")
        event = replace(
            start,
            type=kind,
            team=SIDES[self.team.currentIndex()],
            player=player,
            player_off=self.player_off.linked() if kind == "substitution" else None,
            minute=minute,
            own_goal=kind == "goal" and self.own_goal.isChecked(),
            penalty=self.penalty.isChecked() if kind == "goal" else start.penalty and kind == start.type,
            second_yellow=kind == "red_card" and self.second_yellow.isChecked(),
            goal_id=start.goal_id if kind == "assist" else None,
        )
        if not self._old or event.minute != start.minute:
            event = in_its_period(event, self._snapshot)
        if self._old:
            self._match.correct("changing an event", corrections.change(self._old, event))
        else:
            self._match.correct("adding an event", corrections.add(self._with_its_goal(event)))

    def _with_its_goal(self, event: Event) -> Event:
        """An assist belongs to its side's last goal by then."""
        comments = self._snapshot.match.comments
        place = corrections.position(event, comments)
        goals = (g for g in self._snapshot.whole.goals[::-1] if g.team == event.team and not g.own_goal)
        goal = next((g for g in goals if corrections.position(g, comments) <= place), None)
        return replace(event, goal_id=goal.id) if goal and event.type == "assist" else event
