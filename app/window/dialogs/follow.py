"""Choosing a live match to follow."""

import asyncio
from datetime import date

from PySide6.QtCore import QDate
from PySide6.QtWidgets import QComboBox, QDateEdit, QFileDialog, QLineEdit, QTabWidget, QWidget

from app.bridge.workspace import Workspace
from app.window.dialogs.form import Form, labelled
from app.window.dialogs.questions import Confirmation, choose_files
from app.window.rows import Row, RowList
from app.window.widgets import STRETCH, button, column, field, framed, label, named, row
from core.errors import MatchdeskError
from core.feeds import GUARDIAN_TERMS, LEAGUES, ListedMatch, fixtures, is_guardian, is_web_address
from core.store.secrets import GUARDIAN_KEY, set_secret

ESPN, ADDRESS, FILE = range(3)
_ABOUT_KEY = (
    "A free key, from open-platform.theguardian.com, allows 500 checks a day and is for non-commercial use. "
    "It is kept in your system’s keyring."
)
_ABOUT_FILE = "Matchdesk watches the file while another program adds to it, one comment a line."


def _row(fixture: ListedMatch) -> Row:
    score = "{}–{}".format(*fixture.score) if fixture.score else "v"
    detail = f"Live, {fixture.status}" if fixture.stage == "live" else fixture.status
    return Row(
        fixture.address, f"{fixture.home} {score} {fixture.away}", detail, f"{fixture.kickoff.astimezone():%H:%M}"
    )


class FollowForm(Form):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Follow a live match", "Follow")
        self._workspace = workspace
        self._looking: asyncio.Task[None] | None = None
        self.league = named(QComboBox(maxVisibleItems=20), "League")
        for code, name in LEAGUES.items():
            self.league.addItem(name, code)
        self.league.setCurrentIndex(max(0, self.league.findData(workspace.preferences["league"])))
        self.day = named(QDateEdit(QDate.currentDate()), "Day")
        self.day.setCalendarPopup(True)
        self.day.setDisplayFormat("ddd d MMM yyyy")
        self.matches = RowList("Matches", widest_lead="00:000")
        self.address = field("Address", hint="An ESPN match page or a Guardian live blog")
        self.key = field("Guardian key", hint="Needed once, for the Guardian only")
        self.key.setEchoMode(QLineEdit.EchoMode.Password)
        self.path, self.home, self.away = field("File"), field("Home team"), field("Away team")
        browse = button("Choose…", lambda: self.attempt(self._browse()))
        web_fields = labelled(("&Address", self.address), ("Guardian &key", self.key))
        file_fields = labelled(("&File", row(self.path, browse)), ("&Home team", self.home), ("&Away team", self.away))
        pages = {
            "ESPN scoreboard": (row(self.league, self.day, STRETCH, button("Refresh", self._look)), self.matches),
            "Web address": (web_fields, label(GUARDIAN_TERMS, wrap=True), label(_ABOUT_KEY, "muted", True), STRETCH),
            "Text file": (file_fields, label(_ABOUT_FILE, "muted", True), STRETCH),
        }
        self.sources = named(QTabWidget(), "Source")
        for title, parts in pages.items():
            page = column(*parts, spacing=10)
            page.setContentsMargins(0, 12, 0, 0)
            self.sources.addTab(framed(page), title)
        self.lay_out(self.sources)
        self.resize(600, 500)
        self.league.currentIndexChanged.connect(self._look)
        self.day.dateChanged.connect(self._look)
        self.sources.currentChanged.connect(lambda: self.complain(""))
        self.matches.doubleClicked.connect(self.ok.click)
        self._look()

    def _look(self) -> None:
        if self._looking:
            self._looking.cancel()
        self._looking = self.tasks.start(self._list_fixtures())

    async def _list_fixtures(self) -> None:
        league, day = self.league.currentData(), date.fromisoformat(self.day.date().toString("yyyy-MM-dd"))
        self._workspace.preferences["league"] = league
        self.matches.empty = "Asking ESPN…"
        self.matches.fill([])
        try:
            found, self.matches.empty = await fixtures(league, day), "No matches in this league on this day."
        except MatchdeskError as error:
            found, self.matches.empty = [], f"The scoreboard could not be read.\n{error}"
        self.matches.fill([_row(fixture) for fixture in found])

    async def _browse(self) -> None:
        for path in await choose_files(self, "Follow a text file", QFileDialog.FileMode.ExistingFile):
            self.path.setText(str(path))

    async def _ask_about_permission(self) -> None:
        preferences = self._workspace.preferences
        if not preferences["guardian_permission"]:
            if not await Confirmation(
                self, "Do you have the Guardian’s permission?", GUARDIAN_TERMS, "I have it"
            ).answer():
                raise MatchdeskError("Nothing was fetched from the Guardian.")
            preferences["guardian_permission"] = True

    async def submit(self) -> None:
        feeds, source, teams = self._workspace.feeds, self.sources.currentIndex(), None
        if source == ESPN:
            if not self.matches.chosen:
                raise MatchdeskError("Choose a match from the list.")
            address = self.matches.chosen.key
        elif source == ADDRESS:
            if not is_web_address(address := self.address.text()):
                raise MatchdeskError("Paste the page’s whole address, starting with https://.")
            if is_guardian(address):
                await self._ask_about_permission()
            feeds.guardian_key = self.key.text().strip() or feeds.guardian_key
        else:
            address, teams = self.path.text(), (self.home.text(), self.away.text())
        match = await self._workspace.follow(await feeds.open(address, teams))
        self._workspace.tasks.start(feeds.remember(match, address))
        if source == ADDRESS and (key := self.key.text().strip()):
            self._workspace.tasks.start(asyncio.to_thread(set_secret, GUARDIAN_KEY, key))
