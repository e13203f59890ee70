"""Who is on the pitch, who has left it, and who is on the bench."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from app.bridge.open_match import OpenMatch
from app.bridge.snapshot import Snapshot
from app.bridge.workspace import Workspace
from app.window.dialogs.clubs import ClubsForm
from app.window.dialogs.team_sheets import TeamSheetsForm
from app.window.events import minute_text
from app.window.widgets import STRETCH, action, column, framed, label, named, row, tool
from core.clubs.keeping import club_from
from core.match import SIDES, Side

_GROUPS = ("On the pitch", "Left the pitch", "Bench", "Squad")


def _groups(snapshot: Snapshot, side: Side) -> tuple[list[str], ...]:
    events = [event for event in snapshot.state.events if event.team == side]
    playing = snapshot.state.on_pitch[SIDES.index(side)]
    came_on = {e.player: f" ↑{minute_text(e.minute)}" for e in events if e.type == "substitution"}
    left = {e.player_off: f" ↓{minute_text(e.minute)}" for e in events if e.player_off}
    left |= {
        e.player: f" (red {minute_text(e.minute)}".rstrip() + ")" for e in events if e.player and e.type == "red_card"
    }
    bench = [name for name in snapshot.sheets[side].bench if name not in playing and name not in left]
    on_pitch, gone = [name + came_on.get(name, "") for name in playing], [f"{name}{how}" for name, how in left.items()]
    return (on_pitch, gone, bench, []) if snapshot.sheets[side].starters else (on_pitch, gone, [], bench)


class LineUpPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.fix = action(self, "Fix the &team sheets…", self._fix)
        self.keep = action(self, "&Keep the clubs for next time…", self._keep, short="Keep the clubs…")
        self._teams = {side: label(role="heading", wrap=True) for side in SIDES}
        self.names = {(group, side): label(wrap=True) for group in _GROUPS for side in SIDES}
        body = column(row(*self._teams.values()), margin=8)
        self._sections = {
            group: framed(column(label(group, "muted"), row(*(self.names[group, side] for side in SIDES))))
            for group in _GROUPS
        }
        for section in self._sections.values():
            body.addWidget(section)
        body.addStretch()
        for names in (*self.names.values(), *self._teams.values()):
            names.setAlignment(Qt.AlignmentFlag.AlignTop)
            names.setSizePolicy(names.sizePolicy().Policy.Ignored, names.sizePolicy().Policy.Preferred)
        self.area = named(QScrollArea(widgetResizable=True), "Line-ups")
        self.area.setProperty("role", "bare")
        self.area.setWidget(framed(body))
        self.setLayout(column(self.area, row(tool(self.fix), STRETCH, tool(self.keep), spacing=0), spacing=4))
        workspace.redrawn.connect(self._redraw)

    def _redraw(self) -> None:
        snapshot = self._workspace.snapshot
        self.fix.setEnabled(bool(snapshot))
        self.keep.setEnabled(bool(snapshot))
        for side in SIDES:
            self._teams[side].setText(snapshot.match.team(side) if snapshot else "")
            for group, names in zip(_GROUPS, _groups(snapshot, side) if snapshot else [[]] * len(_GROUPS), strict=True):
                self.names[group, side].setText("\n".join(names) or "–")
        for group, section in self._sections.items():
            section.setVisible(group == _GROUPS[0] or any(self.names[group, side].text() != "–" for side in SIDES))

    def _keep(self) -> None:
        async def offer(match: OpenMatch) -> None:
            await match.house.load()  # another window may have changed them
            snapshot = await match.settled()
            known = match.work.applied_to(match.match, match.house.clubs)
            ClubsForm(self, match.house, [club_from(known, snapshot.whole, side) for side in SIDES]).open()

        if match := self._workspace.current:
            match.tasks.start(offer(match))

    def _fix(self) -> None:
        if (match := self._workspace.current) and match.snapshot:
            TeamSheetsForm(self, match).open()
