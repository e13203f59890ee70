"""The import preview: what was understood, and the means to put it right. Without commentary, it starts a match."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtWidgets import QComboBox, QLayout, QTableView, QWidget

from app.bridge.workspace import Workspace
from app.window.dialogs.form import Form, labelled
from app.window.dialogs.known_clubs import KnownClubs
from app.window.dialogs.team_sheets import SheetEditor
from app.window.rows import Index
from app.window.widgets import STRETCH, button, column, field, label, named, row
from core.clock import parse_minute
from core.clubs.details import check_teams, typed_date
from core.clubs.using import listed
from core.limits import check_match
from core.match import SIDES, Comment, Match, Side, TeamSheet, opponent
from core.reference import Record

_Role = Qt.ItemDataRole


class _Lines(QAbstractTableModel):
    """Minutes and texts. The minutes can be edited."""

    comments: list[Comment]

    def fill(self, comments: Sequence[Comment]) -> None:
        self.beginResetModel()
        self.comments = list(comments)
        self.endResetModel()

    def rowCount(self, _parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.comments)

    def columnCount(self, _parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 2

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | (Qt.ItemFlag.NoItemFlags if index.column() else Qt.ItemFlag.ItemIsEditable)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        comment = self.comments[index.row()]
        shown = " ".join(comment.text[:300].split()) if index.column() else str(comment.minute or "")
        return shown if role in (_Role.DisplayRole, _Role.EditRole) else None

    def setData(self, index: Index, value: Any, _role: int = _Role.EditRole) -> bool:
        if valid := bool(not value.strip() or parse_minute(value)):
            self.comments[index.row()] = replace(self.comments[index.row()], minute=parse_minute(value))
            self.dataChanged.emit(index, index)
        return valid


class Preview(Form):
    def __init__(self, parent: QWidget, workspace: Workspace, records: Sequence[Record], title: str) -> None:
        has_comments = any(record.match.comments for record in records)
        super().__init__(parent, title, "Open" if has_comments else "Start")
        self._workspace, self._records = workspace, records
        self.which = named(QComboBox(maxVisibleItems=20, minimumContentsLength=30), "Match")
        self.which.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.which.addItems([f"{r.match.home} v {r.match.away}  {r.match.date or ''}" for r in records])
        self.teams = {side: field(f"{side.title()} team", hint=f"{side.title()} team") for side in SIDES}
        self.sheets = {side: SheetEditor(side.title(), self.teams[side]) for side in SIDES}
        self.competition, self.venue = field("Competition", hint="Competition"), field("Venue", hint="Venue")
        self.date = field("Date", hint="Date, as 2026-03-14")
        self.clock = label(role="muted", wrap=True)
        self.notes = named(label(wrap=True), "What was left out or guessed")
        self.lines = _Lines(self)
        self.lines.fill(())
        self.lines.dataChanged.connect(self._describe_clock)
        teams = column(row(*self.sheets.values(), spacing=10), self.competition, row(self.venue, self.date))
        self.known = KnownClubs(workspace.house.clubs, self.teams["home"], self.teams["away"], self.venue)
        teams.addWidget(label("A blank competition or venue is read from the commentary.", "muted", wrap=True))
        teams.addWidget(self.known)
        body = row(teams, spacing=20)
        if has_comments:
            body.addLayout(self._commentary())
            body.setStretch(0, 4)
            body.setStretch(1, 5)
            self.replay = self.add_button("Open and replay", lambda: self.attempt(self._open_and_replay()))
        self.add_button("Swap home and away", self._swap)
        picker = labelled((f"&Match, of {len(records)}", self.which))
        self.lay_out(picker, body)
        picker.setRowVisible(0, len(records) > 1)
        self.resize(1000 if has_comments else 580, 600)
        self.which.currentIndexChanged.connect(self._fill)
        self._fill()

    def _commentary(self) -> QLayout:
        table = named(QTableView(showGrid=False, wordWrap=False), "Comments")
        table.setTabKeyNavigation(False)
        table.setModel(self.lines)
        table.horizontalHeader().hide()
        table.horizontalHeader().setStretchLastSection(True)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        table.setColumnWidth(0, 56)
        self.reverse = button("Reverse the order", lambda: self._set_comments(self.lines.comments[::-1]))
        no_clock = button("Ignore the minutes", self._drop_minutes)
        heading = row(label("Commentary, oldest first", "heading"), STRETCH, self.reverse, no_clock)
        return column(heading, table, self.clock, self.notes)

    @property
    def _record(self) -> Record:
        return self._records[self.which.currentIndex()]

    def _fill(self) -> None:
        match = self._record.match
        for side in SIDES:
            self.teams[side].setText(match.team(side))
            self.sheets[side].fill(listed(match, side))
        for box, text in ((self.competition, match.competition), (self.venue, match.venue), (self.date, match.date)):
            box.setText(text or "")
        self.notes.setText("\n".join(f"• {note}" for note in self._record.notes))
        self.notes.setHidden(not self._record.notes)
        self._swapped = False
        self._set_comments(match.comments)

    def _set_comments(self, comments: Sequence[Comment]) -> None:
        self.lines.fill(comments)
        self._describe_clock()

    def _drop_minutes(self) -> None:
        self._set_comments([replace(comment, minute=None) for comment in self.lines.comments])

    def _describe_clock(self) -> None:
        minutes = [comment.minute for comment in self.lines.comments if comment.minute]
        clock = f"{len(minutes)} with a minute, from {minutes[0]} to {minutes[-1]}" if minutes else "none with a minute"
        self.clock.setText(f"{len(self.lines.comments)} comments, {clock}. Double-click a minute to change it.")

    def _swap(self) -> None:
        for side, name in zip(SIDES, [self.teams[side].text() for side in SIDES[::-1]], strict=True):
            self.teams[side].setText(name)
        self.sheets["home"].swap_with(self.sheets["away"])
        self._swapped = not self._swapped

    def _sheet(self, side: Side) -> TeamSheet | None:
        """None leaves it to the commentary."""
        editor = self.sheets[side]
        if not editor.changed and not self._swapped:
            return self._record.match.sheet(side)
        return editor.sheet if editor.sheet != TeamSheet() else None

    def _fixed(self) -> Match:
        old = self._record.match
        home, away = (" ".join(self.teams[side].text().split()) for side in SIDES)
        check_teams(home, away)
        day = typed_date(self.date.text())
        home_sheet, away_sheet = map(self._sheet, SIDES)
        match = replace(
            old, home=home, away=away, home_sheet=home_sheet, away_sheet=away_sheet, date=day,
            competition=self.competition.text().strip() or None, venue=self.venue.text().strip() or None,
            comments=tuple(self.lines.comments),
        )  # fmt: skip
        if self._swapped:
            aliases = tuple((opponent(side), name) for side, name in old.aliases)
            match = replace(match, aliases=aliases, first_leg=old.first_leg and old.first_leg[::-1])
        check_match(match)
        return match

    async def submit(self) -> None:
        match = self._fixed()
        record = Record(match) if self._swapped else replace(self._record, match=match)
        opened = await self._workspace.add(record)
        if match != self._record.match and match != opened.match:  # it was stored before, as it then was
            opened.retype("the import’s fixes", match)
        if not opened.typed:
            opened.change("the import’s fixes", **vars(opened.work.overruling(self._record.match, match)))

    async def _open_and_replay(self) -> None:
        await self.submit()
        if match := self._workspace.current:
            match.play(True)
        self.accept()
