"""Saves a match's parts as they change, and keeps trying when the store fails."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from app.bridge.storage import Storage
from app.bridge.tasks import Tasks
from app.log import log
from core.errors import MatchdeskError

if TYPE_CHECKING:
    from core.store.store import Store

RETRY_SECONDS = 5.0


class Autosave:
    def __init__(self, storage: Storage, tasks: Tasks, on_change: Callable[[], None]) -> None:
        self.problem = ""
        self._storage, self._tasks, self._on_change = storage, tasks, on_change
        self._unsaved: dict[str, tuple[Callable[[Store], Any], Callable[[Any], None] | None]] = {}
        self._one_at_a_time = asyncio.Lock()
        self._saving: asyncio.Task[None] | None = None

    @property
    def saved(self) -> bool:
        return not self._unsaved

    def save(self, part: str, job: "Callable[[Store], Any]", then: Callable[[Any], None] | None = None) -> None:
        """A later job for a part replaces one that is still waiting. `then` gets the result of the latest only."""
        self._unsaved[part] = (job, then)
        if not self._saving or self._saving.done():
            self._saving = self._tasks.start(self._persist())
            self._on_change()

    async def flush(self) -> bool:
        """Whether everything is now in the store. One part that fails does not hold back the others."""
        async with self._one_at_a_time:
            failed: dict[str, str] = {}
            while part := next((part for part in self._unsaved if part not in failed), None):
                job, then = self._unsaved[part]
                try:
                    result = await self._storage.run(job)
                except MatchdeskError as error:
                    failed[part] = str(error)
                else:
                    if self._unsaved[part][0] is job:
                        del self._unsaved[part]
                        if then:
                            then(result)
            before, self.problem = self.problem, next(iter(failed.values()), "")
            if self.problem != before:
                log.warning("%s", self.problem or "Saving works again")
        self._on_change()
        return not failed

    async def _persist(self) -> None:
        while not await self.flush():
            await asyncio.sleep(RETRY_SECONDS)
