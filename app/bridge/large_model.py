"""The window's large model or server: which is chosen, getting it, and keeping it at work."""

import asyncio
from functools import partial

from PySide6.QtCore import QObject, Signal

from app.bridge.large_server import serve_large
from app.bridge.model_process import ModelProcess, ProcessDied
from app.bridge.model_server import Download
from app.bridge.scheduler import Scheduler
from app.bridge.storage import Preferences
from app.bridge.tasks import Tasks, explain
from ml.large.choice import LARGE, Choice
from ml.large.files import is_on_disk


class LargeModel(QObject):
    changed = Signal()

    def __init__(self, scheduler: Scheduler, preferences: Preferences, tasks: Tasks) -> None:
        super().__init__()
        self.download: Download | None = None  # its name is the step
        self.problem = ""  # while there is one, the quick rewriter serves
        self._scheduler, self._preferences, self._tasks = scheduler, preferences, tasks
        self._serving: asyncio.Task[None] | None = None

    @property
    def choice(self) -> Choice:
        return Choice(self._preferences["rewriter"], self._preferences["rewriter_model"])

    @property
    def missing(self) -> bool:
        return self.choice.rewriter == LARGE and not is_on_disk()

    def choose(self, choice: Choice) -> None:
        """Downloads the large model if that is the choice and it is not here."""
        if choice != self.choice:
            self._preferences["rewriter"], self._preferences["rewriter_model"] = choice.rewriter, choice.model
            self._scheduler.set_large_versions({})
        self.start(get=self.missing)

    def start(self, get: bool = False) -> None:
        if earlier := self._serving:
            earlier.cancel()
        self.problem, self.download = "", Download("Downloading", 1, 1) if get else None
        if not self.choice.is_quick:
            self._serving = self._tasks.start(self._serve(get, earlier))
        self.changed.emit()

    async def _serve(self, get: bool, earlier: asyncio.Task[None] | None) -> None:
        if earlier:  # two at once would need twice the memory
            await asyncio.wait([earlier])
        serving = partial(serve_large, choice=self.choice, get=get, models_folder=self._preferences["models_folder"])
        process = ModelProcess(serving, self._downloading)
        try:
            await self._scheduler.work_behind(process.main, await process.start())
        except ProcessDied:
            self.problem = "The large model stopped. The computer may be short of memory."
        except Exception as error:
            self.problem = explain(error)
        finally:
            await asyncio.to_thread(process.stop)
        self._downloading(None)

    def _downloading(self, download: Download | None) -> None:
        self.download = download
        self.changed.emit()
