"""The status bar: the feed's health, what the models are doing, and whether all is saved."""

from datetime import datetime

from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStatusBar

from app.bridge.open_match import OpenMatch
from app.bridge.workspace import Workspace
from app.window.widgets import label, named, plain_tip, set_role
from core.limits import MEGABYTE


def _time(moment: datetime) -> str:
    return f"{moment.astimezone():%H:%M:%S}"


def feed_text(match: OpenMatch) -> str:
    health = match.health
    if not match.following:
        return "Not following" if match.feed_address else ""
    if not health:
        return "Connecting to the feed…"
    updated = f"last update {_time(health.last_good)}" if health.last_good else "no update yet"
    if health.status == "retrying":
        return f"⚠ Feed in trouble · {updated} · next try {_time(health.next_try)} · {health.message}"
    return f"● Live · {updated}" if health.status == "live" else f"● {health.message} · {updated}"


class StatusBar(QStatusBar):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(sizeGripEnabled=False)
        self._workspace = workspace
        self.feed, self.models, self.saving = label(role="muted"), label(role="muted"), label(role="muted")
        self.feed.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.progress = named(QProgressBar(textVisible=False), "Progress")
        self.progress.setFixedWidth(140)
        self.setContentsMargins(12, 0, 12, 2)
        self.addWidget(self.feed, 1)
        for widget in (self.models, self.progress, self.saving):
            self.addPermanentWidget(widget)
        workspace.status_changed.connect(self._redraw)
        workspace.scheduler.changed.connect(self._redraw)
        workspace.large.changed.connect(self._redraw)
        self._redraw()

    def _redraw(self) -> None:
        match = self._workspace.current
        self.feed.setText(feed_text(match) if match else "")
        self.feed.setToolTip(plain_tip(self.feed.text()))
        set_role(self.feed, "warning" if self.feed.text().startswith("⚠") else "muted")
        text, done, total = self._work()
        self.models.setText(text)
        self.progress.setRange(0, max(1, total))
        self.progress.setValue(done)
        self.progress.setVisible(total > 0)
        failing = bool(match and match.autosave.problem)
        self.saving.setText(
            "" if not match else "⚠ Not saved" if failing else "Saved" if match.autosave.saved else "Saving…"
        )
        set_role(self.saving, "warning" if failing else "muted")

    def _work(self) -> tuple[str, int, int]:
        scheduler, snapshot = self._workspace.scheduler, self._workspace.snapshot
        if download := scheduler.download:
            done, total = download.done // MEGABYTE, download.total // MEGABYTE
            size = f": {done} of {total} MB" if total else "…"
            return f"Downloading model {download.number} of {download.of}, {download.name}{size}", done, total
        if scheduler.problem:
            return "The models are not running  ·", 0, 0
        if not snapshot or snapshot.complete:
            return self._large_work()
        if (count := len(snapshot.match.comments)) > snapshot.tracked:
            text = f"Reading comment {snapshot.tracked + 1} of {count}" if snapshot.tracked else "Starting the models…"
            return text, snapshot.tracked, count
        return "Writing the report…  ·", 0, 0

    def _large_work(self) -> tuple[str, int, int]:
        large, match = self._workspace.large, self._workspace.current
        if download := large.download:
            done, total = download.done // MEGABYTE, download.total // MEGABYTE
            return f"{download.name} the large model{f': {done:,} of {total:,} MB' if total else '…'}", done, total
        left = len(match.analysis.later) if match and not large.problem else 0
        return f"The draft is whole. Improving it: {left} to go  ·" if left else "", 0, 0
