"""Typing and fixing team sheets."""

import re
from dataclasses import replace

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from app.bridge.open_match import OpenMatch
from app.bridge.snapshot import Inputs, Snapshot
from app.window.dialogs.form import Form
from app.window.widgets import column, label, named, row
from core.limits import check_match
from core.match import SIDES, TeamSheet


class SheetEditor(QWidget):
    def __init__(self, owner: str, top: QWidget) -> None:
        super().__init__()
        self.starters, self.bench = (
            named(QPlainTextEdit(tabChangesFocus=True, placeholderText="One name a line"), f"{owner} {part}")
            for part in ("starters", "bench")
        )
        layout = column(top, label("Starters", "muted"), self.starters, label("Bench", "muted"), self.bench, spacing=4)
        layout.setStretch(2, 2)
        layout.setStretch(4, 1)
        self.setLayout(layout)

    @property
    def sheet(self) -> TeamSheet:
        def names(box: QPlainTextEdit) -> tuple[str, ...]:
            return tuple(filter(None, (" ".join(name.split()) for name in re.split(r"[\n,;]", box.toPlainText()))))

        return TeamSheet(names(self.starters), names(self.bench))

    def fill(self, sheet: TeamSheet) -> None:
        self.starters.setPlainText("\n".join(sheet.starters))
        self.bench.setPlainText("\n".join(sheet.bench))

    @property
    def changed(self) -> bool:
        return self.starters.document().isModified() or self.bench.document().isModified()


class TeamSheetsForm(Form):
    def __init__(self, parent: QWidget, match: OpenMatch, snapshot: Snapshot) -> None:
        super().__init__(parent, "Team sheets", "Save")
        self._match = match
        self.editors = {side: SheetEditor(side.title(), label(match.match.team(side), "heading")) for side in SIDES}
        for side, editor in self.editors.items():
            editor.fill(snapshot.sheets[side])
        self.lay_out(row(*self.editors.values(), spacing=16))
        self.resize(560, 560)

    async def submit(self) -> None:
        sheets = self._match.work.sheets | {side: e.sheet for side, e in self.editors.items() if e.changed}
        check_match(Inputs(self._match.match, replace(self._match.work, sheets=sheets), None, None).edited_match)
        self._match.change("fixing the team sheets", sheets=sheets)
