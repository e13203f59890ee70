"""Keeps the workings of the match in view up to date for the inspector, and runs other systems for it."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from PySide6.QtCore import QObject, Signal

from app.bridge import research_jobs
from app.bridge.model_server import ModelsFactory
from app.bridge.open_match import OpenMatch
from app.bridge.research import Research
from app.bridge.tasks import Tasks, explain
from app.bridge.workspace import Workspace
from core.inspection.alignment import Aligned
from core.inspection.happenings import HappeningRow, happening_rows
from core.inspection.sentences import SentenceRow, sentence_rows
from core.inspection.workings import InspectedDesk, InspectedMatch
from core.match import Match
from core.report.article import ArticleSettings
from core.tracking.state import State
from ml.research.systems import ready_system

_BETWEEN_LOOKS_SECONDS = 0.15  # a fast replay redraws more often than anyone can read


class Latest:
    """Work of which only the last asked for matters. Asking again with the same key does nothing."""

    def __init__(self, tasks: Tasks, failed: Callable[[str], None]) -> None:
        self._tasks, self._failed = tasks, failed
        self._key: object = None
        self._task: asyncio.Task[None] | None = None

    def run(self, key: object, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        if key != self._key:
            self.cancel()
            self._key, self._task = key, self._tasks.start(self._guarded(work))

    def cancel(self) -> None:
        self._key = None
        if self._task:
            self._task.cancel()

    async def _guarded(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        try:
            await work()
        except Exception as error:
            self._failed(explain(error))


class Inspecting(QObject):
    changed = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject, workspace: Workspace, models: ModelsFactory) -> None:
        super().__init__(parent)
        self.workspace, self.tasks = workspace, Tasks(self.failed.emit)
        self.match: OpenMatch | None = None
        self.workings: InspectedMatch | None = None
        self.happenings: list[HappeningRow] = []
        self.sentences: list[SentenceRow] = []
        self.alignment: list[Aligned] = []
        self.alignment_note = ""  # why there is none
        self.weight = self.training_weight = -1.0  # lambda; below 0 until the first alignment brings training's
        self._research = Research(models, workspace.preferences["models_folder"])
        self._aligning = Latest(self.tasks, self._no_alignment)
        self._looking: asyncio.Task[None] | None = None
        self._outdated = False
        workspace.redrawn.connect(self.refresh)

    def refresh(self) -> None:
        if self.match is not self.workspace.current:
            self.match, self.workings, self.happenings, self.sentences = self.workspace.current, None, [], []
            self._aligning.cancel()
            self._no_alignment("")
        self._outdated = True
        if not self._looking or self._looking.done():
            self._looking = self.tasks.start(self._look())

    def set_weight(self, weight: float) -> None:
        self.weight = weight
        self.changed.emit()

    async def summarize(self, name: str, match: Match, settings: ArticleSettings) -> str:
        await asyncio.to_thread(ready_system, "summarizer", name)
        return await self._research.call(research_jobs.summarize, name, match, settings)

    async def track(self, name: str, match: Match) -> State:
        await asyncio.to_thread(ready_system, "tracker", name)
        return await self._research.call(research_jobs.track, name, match)

    async def close(self) -> None:
        self.workspace.redrawn.disconnect(self.refresh)
        await self.tasks.stop()
        await self._research.close()

    async def _look(self) -> None:
        while self._outdated:
            self._outdated = False
            if (match := self.match) and match.snapshot:
                workings, happenings, sentences = await match.analysis.ask(_looking_at(match.work.settings, match.upto))
                if match is self.match:
                    self.workings, self.happenings, self.sentences = workings, happenings, sentences
                    self._align(workings, match.report)
                    self.changed.emit()
                await asyncio.sleep(_BETWEEN_LOOKS_SECONDS)

    def _align(self, workings: InspectedMatch, report: str | None) -> None:
        async def work() -> None:
            assert report
            self._no_alignment("Aligning the report with the commentary…")
            job = (research_jobs.align, workings.match, workings.whole, report)
            self.alignment, self.training_weight = await self._research.call(*job)
            self.alignment_note = ""
            self.set_weight(self.training_weight if self.weight < 0 else self.weight)

        if not report:
            self.alignment_note = "This match has no reference report. Load one to see its pseudo-labels."
        elif len(workings.whole.phases) == len(workings.match.comments):
            self._aligning.run((workings.match, workings.whole, report), work)
        elif not self.alignment:
            self.alignment_note = "Waiting for the tracker, whose events anchor the windows…"

    def _no_alignment(self, why: str) -> None:
        self.alignment, self.alignment_note = [], why
        self.changed.emit()


def _looking_at(
    settings: ArticleSettings, upto: int | None
) -> Callable[[InspectedDesk], tuple[InspectedMatch, list[HappeningRow], list[SentenceRow]]]:
    def look(desk: InspectedDesk) -> tuple[InspectedMatch, list[HappeningRow], list[SentenceRow]]:
        workings = desk.workings(settings, upto)
        happenings = happening_rows(workings)
        return workings, happenings, sentence_rows(workings, happenings)

    return look
