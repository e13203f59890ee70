"""Choosing the matches of a round-up."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from app.bridge.workspace import Workspace
from app.window.dialogs.form import Form
from app.window.events import date_text
from app.window.widgets import field, label, named
from core.errors import MatchdeskError
from core.text import simplify

_ID, _DAY = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class RoundUpForm(Form):
    def __init__(
        self, parent: QWidget, workspace: Workspace, chosen: Sequence[str], use: Callable[[tuple[str, ...]], None]
    ) -> None:
        """With none `chosen`, the open matches are ticked."""
        super().__init__(parent, "Round-up", "Write the round-up")
        self._workspace, self._use = workspace, use
        self.query = field("Search", hint="Search by team, date or competition")
        self.matches = named(QListWidget(), "Matches")
        self.matches.setSpacing(3)
        own = workspace.current.shown if workspace.current else None
        self._day = date_text(own.date) if own else ""
        this = ", ".join(filter(None, (f"{own.home} v {own.away}", self._day))) if own else "this one"
        about = f"Tick the matches to tell with {this}. The best story leads. Those that are closed will be opened."
        self.warning = label(role="warning", wrap=True)
        self.lay_out(label(about, "muted", wrap=True), self.query, self.matches, self.warning)
        self.warning.hide()
        self.matches.itemChanged.connect(self._compare_days)
        self.resize(560, 440)
        self.query.textChanged.connect(self._narrow)
        self.tasks.start(self._load(chosen or [match.id for match in workspace.matches]))

    @property
    def items(self) -> list[QListWidgetItem]:
        return [self.matches.item(number) for number in range(self.matches.count())]

    async def _load(self, ticked: Sequence[str]) -> None:
        entries, current = await self._workspace.storage.run(lambda store: store.search()), self._workspace.current
        for entry in sorted(entries, key=lambda entry: entry.id not in ticked):
            if not current or entry.id != current.id:
                title = f"{entry.home} {entry.summary.replace('-', '–') or 'v'} {entry.away}"
                day = date_text(entry.date)
                item = QListWidgetItem(" · ".join(filter(None, (title, day, entry.competition))))
                item.setData(_DAY, day)
                item.setToolTip(entry.date or "")
                item.setData(_ID, entry.id)
                item.setCheckState(_TICKED if entry.id in ticked else _UNTICKED)
                self.matches.addItem(item)
        self._compare_days()

    def _compare_days(self) -> None:
        ticked = (item.data(_DAY) for item in self.items if item.checkState() == _TICKED)
        days = list(dict.fromkeys(filter(None, (self._day, *ticked))))
        self.warning.setText(f"⚠ These were played on different days: {', '.join(days)}.")
        self.warning.setVisible(len(days) > 1)

    def _narrow(self) -> None:
        for item in self.items:
            about = simplify(f"{item.text()} {item.toolTip()}")
            item.setHidden(not all(word in about for word in simplify(self.query.text()).split()))

    async def submit(self) -> None:
        if not (chosen := tuple(item.data(_ID) for item in self.items if item.checkState() == _TICKED)):
            raise MatchdeskError("Tick at least one other match." if self.items else "Open the other matches first.")
        self._use(chosen)
