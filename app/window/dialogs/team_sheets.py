"""Typing and fixing team sheets."""

from dataclasses import replace

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from app.bridge.open_match import OpenMatch
from app.window.dialogs.form import Form
from app.window.widgets import column, label, named, row
from core.clubs.listing import read_members, split_at_bench
from core.clubs.people import sheet_entry
from core.clubs.using import listed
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
        def names(listing: str) -> tuple[str, ...]:
            return tuple(map(sheet_entry, read_members(listing)))

        starters, bench = split_at_bench(self.starters.toPlainText())
        return TeamSheet(names(starters), tuple(dict.fromkeys(names(bench) + names(self.bench.toPlainText()))))

    def fill(self, sheet: TeamSheet) -> None:
        self.starters.setPlainText("\n".join(sheet.starters))
        self.bench.setPlainText("\n".join(sheet.bench))

    def swap_with(self, other: "SheetEditor") -> None:
        """As typed, and still counted as changed if it was."""
        for boxes in ((self.starters, other.starters), (self.bench, other.bench)):
            held = [(box.toPlainText(), box.document().isModified()) for box in boxes]
            for box, (text, modified) in zip(boxes, held[::-1], strict=True):
                box.setPlainText(text)
                box.document().setModified(modified)

    @property
    def changed(self) -> bool:
        return self.starters.document().isModified() or self.bench.document().isModified()


class TeamSheetsForm(Form):
    def __init__(self, parent: QWidget, match: OpenMatch) -> None:
        super().__init__(parent, "Team sheets", "Save")
        self._match = match
        self.editors = {side: SheetEditor(side.title(), label(match.shown.team(side), "heading")) for side in SIDES}
        as_typed = match.work.applied_to(match.match)  # without the clubs, which may change
        for side, editor in self.editors.items():
            editor.fill(listed(as_typed, side))
        self.lay_out(
            row(*self.editors.values(), spacing=16),
            label("A nickname or handle goes in brackets: Ryan McAllister (Macca).", "muted"),
        )
        self.resize(560, 560)

    async def submit(self) -> None:
        sheets = self._match.work.sheets | {side: e.sheet for side, e in self.editors.items() if e.changed}
        check_match(replace(self._match.work, sheets=sheets).applied_to(self._match.match))
        self._match.change("fixing the team sheets", sheets=sheets)
