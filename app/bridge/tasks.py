"""Work that must not hold up the window."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from app.log import explain

Result = TypeVar("Result")


class Tasks:
    """Keeps coroutines alive, reports their failures, and stops them together."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._running: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.ensure_future(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    def cancel(self) -> None:
        for task in self._running:
            task.cancel()

    async def stop(self) -> None:
        self.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and isinstance(error := task.exception(), Exception):
            self._report(explain(error))


class Worker:
    """One thread that owns something which cannot be shared. Calls run in the order they were made."""

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)

    async def call(self, function: Callable[..., Result], *arguments: Any) -> Result:
        return await asyncio.wrap_future(self._thread.submit(function, *arguments))

    def close(self) -> None:
        self._thread.shutdown()
