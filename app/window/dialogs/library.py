"""The library of stored matches."""

from PySide6.QtWidgets import QWidget

from app.bridge.workspace import Workspace
from app.window.dialogs.form import Form
from app.window.dialogs.questions import Confirmation
from app.window.rows import Row, RowList
from app.window.widgets import field
from core.store.records import LibraryEntry


def _row(entry: LibraryEntry) -> Row:
    changed = f"changed {entry.updated_at.astimezone():%d %b %Y, %H:%M}"
    detail = (entry.date, entry.competition, "following" if entry.following else None, changed)
    title = f"{entry.home} {entry.summary.replace('-', '–') or 'v'} {entry.away}"
    return Row(entry.id, title, " · ".join(filter(None, detail)))


class Library(Form):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Library", "Open", "Close")
        self._workspace = workspace
        self.query = field("Search", hint="Search by team, player, date (2026-03) or any words")
        self.matches = RowList("Stored matches")
        self.delete = self.add_button("Delete…", lambda: self.attempt(self._delete()))
        self.lay_out(self.query, self.matches)
        self.resize(620, 520)
        self._searching = self.tasks.start(self._search())
        self.query.textChanged.connect(self._search_again)
        self.matches.picked.connect(self._enable)
        self.matches.doubleClicked.connect(self.ok.click)
        self._enable()

    def _search_again(self) -> None:
        self._searching.cancel()
        self._searching = self.tasks.start(self._search())

    async def _search(self) -> None:
        query = self.query.text()
        entries = await self._workspace.storage.run(lambda store: store.search(query))
        self.matches.empty = "No match has all of those words." if query else "Every match that you open is kept here."
        self.matches.fill([_row(entry) for entry in entries])
        if not self.matches.chosen:
            self.matches.setCurrentRow(0)
        self._enable()

    def _enable(self) -> None:
        for one in (self.ok, self.delete):
            one.setEnabled(bool(self.matches.chosen))

    async def _delete(self) -> None:
        if chosen := self.matches.chosen:
            text = f"{chosen.title} will be deleted, with its corrections, report and versions. This cannot be undone."
            if await Confirmation(self, "Delete this match?", text, "Delete").answer():
                await self._workspace.delete(chosen.key)
                self._search_again()

    async def submit(self) -> None:
        if chosen := self.matches.chosen:
            await self._workspace.reopen(chosen.key)
