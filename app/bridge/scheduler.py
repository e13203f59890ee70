"""Shares the model process among the open matches, and keeps it alive."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Protocol, cast

from PySide6.QtCore import QObject, Signal

from app.bridge.model_process import Lane, ModelProcess, ProcessDied
from app.bridge.model_server import Download, ModelsFactory, serve
from app.bridge.storage import Preferences, Storage
from app.bridge.tasks import Tasks, explain
from core.errors import MatchdeskError
from core.models import Answers, Request, Stage

# Small enough that the match in view never waits long behind another's.
_BATCH: dict[Stage, int] = {
    "tracker": 12,
    "reader": 8,
    "selector": 2,
    "rewriter": 4,
    "checker": 8,
    "fluency": 24,
    "similarity": 400,
}
_MOST_DEATHS = 3


class Waiting(Protocol):
    """What the scheduler sees of an open match."""

    wanted: list[Request]
    later: list[Request]
    unread: bool

    def supply(self, outputs: dict[Request, object]) -> None: ...

    def refresh(self) -> None: ...


class _Errand:
    """Model work that belongs to no desk."""

    def __init__(self, wanted: list[Request], outputs: dict[Request, object]) -> None:
        self.wanted, self.outputs = wanted, outputs
        self.ended = asyncio.Event()

    def supply(self, outputs: dict[Request, object]) -> None:
        self.outputs |= outputs
        self.wanted = [request for request in self.wanted if request not in outputs]
        if not self.wanted:
            self.ended.set()


class Scheduler(QObject):
    changed = Signal()
    restarted = Signal()

    def __init__(self, factory: ModelsFactory, storage: Storage, preferences: Preferences, tasks: Tasks) -> None:
        super().__init__()
        self.analyses: list[Waiting] = []
        self.in_view: Waiting | None = None
        self._versions: Mapping[Stage, str] | None = None
        self._large_versions: Mapping[Stage, str] = {}
        self.download: Download | None = None
        self.problem = ""  # while there is one, nothing runs
        self._factory, self._storage, self._preferences, self._tasks = factory, storage, preferences, tasks
        self._wake = asyncio.Event()
        self._serving: asyncio.Task[None] | None = None
        self._errands: list[_Errand] = []
        self._deaths = 0

    @property
    def versions(self) -> Mapping[Stage, str] | None:
        """The large model's stay after it has failed, so that the sentences it wrote do."""
        return self._versions and {**self._versions, **self._large_versions}

    def set_large_versions(self, versions: Mapping[Stage, str]) -> None:
        self._large_versions = versions
        for analysis in self.analyses:
            analysis.later = []
            analysis.refresh()

    async def work_behind(self, lane: Lane, versions: Mapping[Stage, str]) -> None:
        """The large model's work, a request at a time, whenever no match has any other."""
        self.set_large_versions(versions)
        while True:
            self._wake.clear()
            waiting = [one for one in self.analyses if one.later]
            if waiting and not any(one.wanted for one in self.analyses):
                asker = min(waiting, key=lambda one: one is not self.in_view)
                outputs = await lane.run(asker.later[:1])
                self._tasks.start(self._keep(outputs, versions))
                asker.supply(outputs)
            else:
                await self._wake.wait()

    def start(self) -> None:
        """With a fresh process. Also the way to try again after a problem."""
        if self._serving:
            self._serving.cancel()
        self.problem, self.download, self._deaths = "", None, 0
        self._serving = self._tasks.start(self._keep_serving())
        self.changed.emit()

    def wake(self) -> None:
        self._wake.set()

    def refresh_all(self) -> None:
        for analysis in self.analyses:
            analysis.refresh()

    async def cached(self, requests: Sequence[Request]) -> dict[Request, object]:
        versions = self.versions or {}
        with suppress(MatchdeskError):  # without the store the models answer again; saving reports the trouble
            return await self._storage.run(lambda store: store.cached_outputs(requests, versions))
        return {}

    async def answer(self, requests: Sequence[Request]) -> Answers:
        """For requests of one stage. They wait until no match needs the models."""
        found = await self.cached(requests) if self.versions else {}
        errand = _Errand([request for request in dict.fromkeys(requests) if request not in found], found)
        if errand.wanted and not self.problem:
            self._errands.append(errand)
            self.wake()
            try:
                await errand.ended.wait()
            finally:
                self._errands.remove(errand)
        if errand.wanted:
            raise MatchdeskError(self.problem)
        return cast(Answers, errand.outputs)

    async def _keep_serving(self) -> None:
        while not self.problem:
            serving = partial(serve, factory=self._factory, models_folder=self._preferences["models_folder"])
            process = ModelProcess(serving, self._downloading)
            try:
                await self._serve(process)
            except ProcessDied:
                self._deaths += 1
                if self._deaths < _MOST_DEATHS:
                    self.restarted.emit()
                else:
                    self.problem = "The models keep stopping. The computer may be short of memory."
            except Exception as error:
                self.problem = explain(error)
            finally:
                await asyncio.to_thread(process.stop)
            self._downloading(None)
        for errand in self._errands:
            errand.ended.set()

    async def _serve(self, process: ModelProcess) -> None:
        self._versions = versions = await process.start()
        self.refresh_all()
        express, main = (
            self._work(process.express, self._unread, versions),
            self._work(process.main, self._read, versions),
        )
        lanes = [asyncio.create_task(express), asyncio.create_task(main)]
        try:
            await asyncio.gather(*lanes)
        finally:
            for lane in lanes:
                lane.cancel()

    def _unread(self) -> list[Waiting]:
        """A live match's one new comment goes ahead of a whole file's."""
        unread = (analysis for analysis in self.analyses if analysis.unread)
        return sorted(unread, key=lambda one: (len(one.wanted) > _BATCH["tracker"], one is not self.in_view))

    def _read(self) -> list[Waiting | _Errand]:
        read = (analysis for analysis in self.analyses if not analysis.unread)
        return [*sorted(read, key=lambda one: one is not self.in_view), *self._errands]

    async def _work(
        self, lane: Lane, queue: Callable[[], Sequence[Waiting | _Errand]], versions: Mapping[Stage, str]
    ) -> None:
        while True:
            self._wake.clear()
            if asker := next((one for one in queue() if one.wanted), None):
                outputs = await lane.run(asker.wanted[: _BATCH[asker.wanted[0].stage]])
                self._deaths = 0
                self._tasks.start(self._keep(outputs, versions))
                asker.supply(outputs)
            else:
                await self._wake.wait()

    async def _keep(self, outputs: dict[Request, object], versions: Mapping[Stage, str]) -> None:
        with suppress(MatchdeskError):
            await self._storage.run(lambda store: store.cache_outputs(outputs, versions))

    def _downloading(self, download: Download | None) -> None:
        self.download = download
        self.changed.emit()
