"""Accepting or rejecting each cut that cleaning proposes for a corpus's reports."""

import asyncio
from pathlib import Path

from PySide6.QtGui import QColor, QTextCharFormat
from PySide6.QtWidgets import QFileDialog, QTextEdit, QWidget

from app.bridge.tasks import Worker
from app.window.dialogs.form import Form
from app.window.dialogs.questions import choose_files
from app.window.rows import Row, RowList
from app.window.theme import colours, serif
from app.window.widgets import STRETCH, abridged, button, column, label, named, row
from core.reference import Record
from ml.research.data.cleaning import find_cuts, load_decisions, reported_matches, save_decisions
from ml.research.data.noise import KINDS, ReportSentence

_VERDICTS = {True: "Cut", False: "Kept", None: "Proposed"}
_NO_CHOICE = "Choose a file or a folder of matches with reports."


def review_cleaning(parent: QWidget) -> "Cleaning":
    dialog = Cleaning(parent)
    dialog.open()
    return dialog


class Cleaning(Form):
    """Each decision is saved as it is made."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Clean reports", "Done", "Close")
        self.ok.hide()
        self._cuts: list[tuple[Record, ReportSentence]] = []
        self._decisions: dict[str, bool] = {}
        self._saving = Worker("cleaning")
        self.finished.connect(lambda: self._saving.close())
        self.list = RowList("Cuts", _NO_CHOICE)
        self.report = named(QTextEdit(readOnly=True), "Report")
        self.report.document().setDocumentMargin(16)
        self.cut = button("&Accept the cut", lambda: self.attempt(self._decide(True)), "primary")
        self.keep = button("&Keep the sentence", lambda: self.attempt(self._decide(False)))
        self.summary = label(role="muted")
        self.add_button("Open a &file…", lambda: self.attempt(self._choose(QFileDialog.FileMode.ExistingFile)))
        self.add_button("Open a f&older…", lambda: self.attempt(self._choose(QFileDialog.FileMode.Directory)))
        right = column(self.report, row(self.cut, self.keep, STRETCH))
        body = row(column(self.list, self.summary), right, spacing=16)
        body.setStretch(0, 2)
        body.setStretch(1, 3)
        self.lay_out(body)
        self.resize(1040, 620)
        self.list.picked.connect(self._show_report)
        self._show_report()

    async def _choose(self, mode: QFileDialog.FileMode) -> None:
        for place in await choose_files(self, "Open matches with reports", mode):
            await self.load(place)

    async def load(self, place: Path) -> None:
        def read() -> tuple[list[tuple[Record, ReportSentence]], dict[str, bool]]:
            return [(record, cut) for record in reported_matches(place) for cut in find_cuts(record)], load_decisions()

        self.summary.setText(f"Reading {place.name}…")
        try:
            self._cuts, self._decisions = await asyncio.to_thread(read)
            self.list.empty = "No noise was found in these reports."
        finally:
            self._fill(0)

    async def _decide(self, accepted: bool) -> None:
        if chosen := self.list.chosen:
            made = {self._cuts[int(chosen.key)][1].key: accepted}
            await self._saving.call(save_decisions, made)
            self._decisions |= made
            self._fill(int(chosen.key))

    def _fill(self, start: int) -> None:
        """Goes on to the first undecided cut from `start`."""
        rows, waiting = [], []
        for number, (record, cut) in enumerate(self._cuts):
            verdict = self._decisions.get(cut.key)
            title = f"{_VERDICTS[verdict]}: {KINDS[cut.kind or 'advert'].lower()}"
            fixture = f"{record.match.home} v {record.match.away}"
            rows.append(Row(str(number), title, f"{fixture}: {abridged(cut.text, 120)}"))
            waiting += [number] * (verdict is None)
        self.list.fill(rows)
        self.list.setCurrentRow(next((number for number in waiting if number >= start), start))
        self.summary.setText(f"{len(waiting)} of {len(rows)} undecided. These are cut unless kept." if rows else "")
        self._show_report()

    def _show_report(self) -> None:
        chosen, c = self.list.chosen, colours()
        for one in (self.cut, self.keep):
            one.setEnabled(bool(chosen))
        self.report.clear()
        if not chosen:
            return
        record, cut = self._cuts[int(chosen.key)]
        report, cursor = record.reference.report or "", self.report.textCursor()
        plain = QTextCharFormat()
        plain.setFont(serif(15))
        marked = QTextCharFormat(plain)
        marked.setBackground(QColor(c.chosen))
        marked.setFontStrikeOut(self._decisions.get(cut.key, True))
        cursor.insertText(report[: cut.start], plain)
        cursor.insertText(cut.text, marked)
        end_of_cut = cursor.position()
        cursor.insertText(report[cut.end :], plain)
        cursor.setPosition(end_of_cut)
        self.report.setTextCursor(cursor)
        self.report.ensureCursorVisible()
