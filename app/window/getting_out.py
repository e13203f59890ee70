"""The ways that a report goes out. None but WordPress needs the store, so a draft can always be rescued."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, QMimeData, QUrl
from PySide6.QtGui import QAction, QDesktopServices, QGuiApplication, QImage
from PySide6.QtWidgets import QMenu

from app.bridge.snapshot import Snapshot
from app.bridge.workspace import Workspace
from app.window.checks import open_checks
from app.window.dialogs.questions import Confirmation, choose_destination
from app.window.dialogs.wordpress import WordPressForm
from app.window.panels.notices import Notices
from app.window.panels.suggestion_bar import title
from app.window.widgets import abridged, action, fill_menu
from core.copy.pieces import FIRST_PIECE
from core.exports.events import events_csv
from core.exports.labels import correction_labels
from core.exports.wordpress import Draft
from core.files import write_file
from core.text import words

FORMATS = {".docx": "Word", ".md": "Markdown", ".txt": "plain text", ".html": "HTML", ".json": "IPTC ninjs"}
_MOST_LISTED = 5


def _render(snapshot: Snapshot, suffix: str | None, facts_box: bool) -> bytes:
    """Without a suffix, the HTML for the clipboard."""
    from core.exports.formats import html_fragment, render  # python-docx is slow to import

    report, facts_box = (snapshot.article, snapshot.told, snapshot.match), facts_box and not snapshot.piece.round_up
    return render(*report, suffix, facts_box, snapshot.piece) if suffix else html_fragment(*report, facts_box).encode()


def _png(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


class GettingOut(QMenu):
    def __init__(
        self, workspace: Workspace, notices: Notices, finish_typing: Callable[[], None], picture: Callable[[], QImage],
        show_checks: Callable[[], None], tell: Callable[[str], None],
    ) -> None:  # fmt: skip
        super().__init__("E&xport")
        self._workspace, self._notices, self._finish_typing, self._picture = workspace, notices, finish_typing, picture
        self._show_checks, self._tell = show_checks, tell
        self.copy = self._action("&Copy the report", self._copy, "Ctrl+Shift+C")
        self.save_as = {
            suffix: self._action(f"Save as {kind}…", partial(self._save_report, suffix), "Ctrl+E" * (suffix == ".docx"))
            for suffix, kind in FORMATS.items()
        }
        self.wordpress = self._action("Send a draft to &WordPress…", self._send, "Ctrl+Shift+W")
        self.facts_box = action(self, "Include the match &facts", self._remember_facts_box)
        self.facts_box.setCheckable(True)
        self.events = self._action("Save the &events as CSV…", self._save_events)
        self.timeline = self._action("Save the &timeline as PNG…", self._save_timeline)
        self.labels = self._action("Export corrections as training &labels…", self._save_labels)
        reports = [self.copy, self.wordpress, None, *self.save_as.values(), self.facts_box]
        fill_menu(self, [*reports, None, self.events, self.timeline, self.labels])
        workspace.redrawn.connect(self._enable)

    def _action(self, text: str, job: Callable[[Snapshot], Coroutine[Any, Any, None]], keys: str = "") -> QAction:
        async def run() -> None:
            if match := self._workspace.current:
                self._finish_typing()
                await job(await match.settled())

        return action(self, text, lambda: self._workspace.tasks.start(run()), keys)

    def _enable(self) -> None:
        for one in self.actions():
            one.setEnabled(bool(self._workspace.snapshot))
        self.facts_box.setChecked(self._workspace.preferences["facts_box"])

    def _remember_facts_box(self) -> None:
        self._workspace.preferences["facts_box"] = self.facts_box.isChecked()

    async def _cleared(self, snapshot: Snapshot, verb: str) -> bool:
        checks = open_checks(snapshot, piece_only=True)
        behind = snapshot.inputs.upto is not None and not snapshot.stops_short
        items = ["The replay has not reached the last comment."] * behind
        read = not any(share.unread for share in (snapshot.share, *snapshot.inputs.others))  # all that a copy needs
        items += ["The report is still being written."] * (not (read if snapshot.piece.copy else snapshot.complete))
        waiting = [one for one in snapshot.suggestions if one.is_news or one.reason == "asked"]
        items += [f"{title(one)} is waiting: {one.text}" for one in waiting if not one.old]
        items += [f"What you removed under Shape is still in the copy: {one.old.text}" for one in waiting if one.old]
        items += [f"{abridged(check.subject, 80)} — {check.doubt}" for check in checks]
        if not items:
            return True
        more = [f"and {len(items) - _MOST_LISTED} more"] * (len(items) > _MOST_LISTED)
        heading = "One thing is still open" if len(items) == 1 else f"{len(items)} things are still open"
        text = "\n\n".join(f"•  {item}" for item in (*items[:_MOST_LISTED], *more))
        cleared = await Confirmation(self._notices, heading, text, f"{verb} anyway", "Check first").answer()
        if checks and not cleared:
            self._show_checks()
        return cleared

    async def _copy(self, snapshot: Snapshot) -> None:
        if await self._cleared(snapshot, "Copy"):
            facts_box = self.facts_box.isChecked()
            html, text = [await asyncio.to_thread(_render, snapshot, suffix, facts_box) for suffix in (None, ".txt")]
            content = QMimeData()
            content.setHtml(html.decode())
            content.setText(text.decode())
            QGuiApplication.clipboard().setMimeData(content)
            self._tell("The report is on the clipboard.")

    async def _save_report(self, suffix: str, snapshot: Snapshot) -> None:
        if await self._cleared(snapshot, "Save"):
            content = partial(_render, snapshot, suffix, self.facts_box.isChecked())
            piece = "" if snapshot.piece.id == FIRST_PIECE else "-".join(["", *words(snapshot.piece.name)])
            await self._save(snapshot, piece, FORMATS[suffix], suffix, content)

    async def _save_events(self, snapshot: Snapshot) -> None:
        await self._save(snapshot, "-events", "CSV", ".csv", partial(events_csv, snapshot.state, snapshot.match))

    async def _save_timeline(self, snapshot: Snapshot) -> None:
        await self._save(snapshot, "-timeline", "PNG", ".png", partial(_png, self._picture()))

    async def _save_labels(self, snapshot: Snapshot) -> None:
        labels = partial(correction_labels, snapshot.match, snapshot.whole, snapshot.inputs.work.corrections)
        await self._save(snapshot, "-labels", "JSON Lines", ".jsonl", labels)

    async def _save(self, snapshot: Snapshot, tail: str, kind: str, suffix: str, content: Callable[[], bytes]) -> None:
        name = "-".join(words(f"{snapshot.match.home} v {snapshot.match.away}")) + tail
        preferences = self._workspace.preferences
        path: Path | None = await choose_destination(self._notices, name, kind, suffix, preferences["export_folder"])
        if path:
            await asyncio.to_thread(lambda: write_file(path, content()))
            preferences["export_folder"] = str(path.parent)
            self._tell(f"Saved {path}")

    async def _send(self, snapshot: Snapshot) -> None:
        if await self._cleared(snapshot, "Send"):
            WordPressForm(self._notices, self._workspace, snapshot, self._sent).open()

    def _sent(self, draft: Draft, updated: bool) -> None:
        look = ("Open it in WordPress", lambda: QDesktopServices.openUrl(QUrl(draft.edit_address)))
        text = "The WordPress draft was updated." if updated else "The draft is in WordPress, unpublished."
        self._notices.announce("wordpress", text, look, good_news=True)
