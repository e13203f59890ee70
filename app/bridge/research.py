"""A second model process, for the inspector: a slow or failing baseline never holds up a live match."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from app.bridge.model_process import ModelProcess, ProcessDied
from app.bridge.model_server import ModelCall, ModelsFactory, serve
from app.bridge.tasks import Result, Tasks
from core.errors import MatchdeskError

_REMEMBERED = 64


class Research:
    """The process starts with the first job, and again after a failure. Equal jobs run once."""

    def __init__(self, factory: ModelsFactory, models_folder: str) -> None:
        self._factory, self._models_folder = factory, models_folder
        self._process: ModelProcess | None = None
        self._results: dict[ModelCall, Any] = {}
        self._turn = asyncio.Lock()
        self._tasks = Tasks(lambda _: None)  # whoever still waits for a job hears of its failure

    async def call(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """A job that has begun runs on if its caller gives up, or its reply would be taken for the next one's."""
        job = ModelCall(function, arguments)
        if job in self._results:
            return self._results[job]
        await self._turn.acquire()
        running = self._tasks.start(self._run(job))
        running.add_done_callback(lambda _: self._turn.release())
        return await asyncio.shield(running)

    async def close(self) -> None:
        await self._tasks.stop()
        await self._stop()

    async def _run(self, job: ModelCall) -> Any:
        if job not in self._results:
            try:
                if not self._process:
                    serving = partial(serve, factory=self._factory, models_folder=self._models_folder)
                    self._process = ModelProcess(serving, lambda _: None)
                    await self._process.start()
                self._results[job] = await self._process.main.call(job)
            except (MatchdeskError, ProcessDied) as error:
                await self._stop()
                raise MatchdeskError(str(error) or "It stopped. The computer may be short of memory.") from None
            if len(self._results) > _REMEMBERED:
                del self._results[next(iter(self._results))]
        return self._results[job]

    async def _stop(self) -> None:
        if self._process:
            await asyncio.to_thread(self._process.stop)
            self._process = None
