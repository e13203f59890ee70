"""The ways that commentary comes in."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFileDialog, QWidget

from app.bridge.open_match import typed_match_id
from app.bridge.workspace import Workspace
from app.window.dialogs.follow import FollowForm
from app.window.dialogs.library import Library
from app.window.dialogs.paste import PasteForm, read_for_preview
from app.window.dialogs.preview import Preview
from app.window.dialogs.questions import choose_files
from app.window.widgets import action
from core.errors import MatchdeskError
from core.feeds.continuity import has_changed, later_copy
from core.match import Match
from core.readers.demo import demo_paths
from core.readers.files import read_file
from core.reference import Record

_Keys = QKeySequence.StandardKey


class GettingIn:
    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self._window, self._workspace = window, workspace
        start = workspace.tasks.start
        self.follow = action(
            window, "&Follow a live match…", lambda: FollowForm(window, workspace).open(), "Ctrl+Shift+F"
        )
        self.open = action(window, "&Open a file…", lambda: start(self._choose_files()), _Keys.Open)
        self.paste = action(window, "&Paste commentary…", lambda: PasteForm(window, workspace).open(), "Ctrl+Shift+V")
        self.type = action(window, "&Type a match…", self._type, _Keys.New)
        self.library = action(window, "&Library…", lambda: Library(window, workspace).open(), "Ctrl+L")
        self.demo = action(window, "Replay the &demo", lambda: start(self.open_demo()))
        self.ways = [
            (self.follow, "From ESPN, a Guardian live blog, or a text file as it grows"),
            (self.open, "Text, Word, Excel, CSV, JSON or a saved page. Or drop it here"),
            (self.paste, "Copied from any live blog"),
            (self.type, "At the ground with no feed: the clock runs and names complete"),
            (self.library, "Matches that you have covered before"),
            (self.demo, "An invented cup tie, to see how it works"),
        ]

    async def open_demo(self) -> None:
        records = await asyncio.to_thread(read_file, demo_paths()[0])
        (await self._workspace.add(records[0])).play(True)

    async def open_files(self, paths: Sequence[Path]) -> None:
        """A file that cannot be read does not stop the others."""
        failures = []
        for path in paths:
            try:
                await self._open_file(path)
            except MatchdeskError as error:
                failures.append(str(error))
                self._workspace.failed.emit("\n".join(failures))

    async def _open_file(self, path: Path) -> None:
        records = await asyncio.to_thread(read_for_preview, partial(read_file, path))
        if len(records) == 1 and (stored := await self._workspace.recognise(match := records[0].match)):
            if not has_changed(stored, match):
                await self._workspace.reopen(stored.id)
                return
            records = [replace(records[0], match=later_copy(stored, match))]
        await Preview(self._window, self._workspace, records, f"Check {path.name}").answer()

    async def _choose_files(self) -> None:
        await self.open_files(await choose_files(self._window, "Open commentary", QFileDialog.FileMode.ExistingFiles))

    def _type(self) -> None:
        blank = Match(typed_match_id(), "", "", (), date=date.today().isoformat())
        Preview(self._window, self._workspace, [Record(blank)], "Type a match").open()
