"""Keeps one match's desk up to date, and turns it into snapshots."""

import asyncio
import time
from collections.abc import Callable, Mapping

from app.bridge.scheduler import Scheduler
from app.bridge.snapshot import Inputs, Snapshot, take_snapshot
from app.bridge.tasks import Result, Tasks, Worker
from core.inspection.workings import InspectedDesk
from core.models import LARGE_STAGES, Request, Stage

_REDRAW_SECONDS = 0.7  # while the models work through a long list; a redraw may cost more than a batch


class Analysis:
    """However often it is asked to refresh, one job at a time is on the desk's thread, with the latest inputs."""

    def __init__(
        self, inputs: Callable[[], Inputs], show: Callable[[Snapshot], None], scheduler: Scheduler, desks: Worker,
        tasks: Tasks,
    ) -> None:  # fmt: skip
        self.wanted: list[Request] = []  # of the most urgent stage, and not in the store
        self.later: list[Request] = []  # for the large model
        self.unread = True  # the tracker has comments still to read
        self._inputs, self._show, self._scheduler, self._desks, self._tasks = inputs, show, scheduler, desks, tasks
        self._desk: InspectedDesk | None = None
        self._versions: Mapping[Stage, str] = {}  # of the models whose answers the desk holds
        self._inbox: dict[Request, object] = {}
        self._looked_up: set[Request] = set()
        self._answered: set[Request] = set()
        self._outdated = self._closed = False
        self._drawn, self._drawn_at = asyncio.Event(), 0.0
        self._refreshing: asyncio.Task[None] | None = None

    @property
    def idle(self) -> bool:
        return not self._refreshing or self._refreshing.done()

    def refresh(self) -> None:
        self._outdated = True
        if self.idle and not self._closed:
            self._refreshing = self._tasks.start(self._refresh())
            self._refreshing.add_done_callback(lambda _: self._drawn.set())

    def close(self) -> None:
        """A batch that is still with the models may yet be supplied, and must start nothing."""
        self._closed, self._desk, self.wanted = True, None, []

    async def next_snapshot(self) -> None:
        """Also returns if the desk fails, so that the last draft can still be taken out."""
        self._drawn.clear()
        await self._drawn.wait()

    async def ask(self, question: Callable[[InspectedDesk], Result]) -> Result:
        """Runs on the desk's thread. Ask only once there is a snapshot."""
        assert self._desk
        return await self._desks.call(question, self._desk)

    def supply(self, outputs: dict[Request, object]) -> None:
        self._inbox |= outputs
        self._answered.update(outputs)
        self.wanted = [request for request in self.wanted if request not in outputs]
        self.later = [request for request in self.later if request not in outputs]
        if not self.wanted or self.idle and time.monotonic() - self._drawn_at > _REDRAW_SECONDS:
            self.refresh()

    async def _refresh(self) -> None:
        while self._outdated:
            self._outdated = False
            inputs = self._inputs()
            await self._find_work(inputs)
            assert self._desk
            snapshot = await self._desks.call(take_snapshot, self._desk, inputs)
            self._drawn_at = time.monotonic()
            self._show(snapshot)
            self._drawn.set()

    async def _find_work(self, inputs: Inputs) -> None:
        """Give the desk all that the store knows, and leave the rest for the scheduler."""
        while True:
            versions = self._scheduler.versions or {}
            if afresh := not self._versions.items() <= versions.items():  # another model has taken one's place
                self._inbox, self._looked_up, self._answered = {}, set(), set()
            outputs, self._inbox, self._versions = self._inbox, {}, versions
            pending, unread = await self._desks.call(self._update_desk, inputs, outputs, afresh)
            if not versions:
                return
            if versions != self._scheduler.versions:
                continue
            new = [request for request in pending if request not in self._looked_up]
            self._looked_up.update(new)
            if not (found := await self._scheduler.cached(new) if new else {}):
                break
            self._inbox |= found
        self.unread = unread
        unanswered = [request for request in pending if request not in self._answered]
        self.wanted = [r for r in unanswered if r.stage == pending[0].stage and r.stage not in LARGE_STAGES]
        self.later = [request for request in unanswered if request.stage in LARGE_STAGES]
        self._scheduler.wake()

    def _update_desk(self, inputs: Inputs, outputs: dict[Request, object], afresh: bool) -> tuple[list[Request], bool]:
        if afresh or not self._desk:
            self._desk = InspectedDesk(inputs.edited_match)
        must_tell = [source for piece in inputs.work.pieces for source in piece.settings.must_tell]
        self._desk.update(inputs.edited_match, inputs.work.corrections, must_tell)
        self._desk.use(self._versions)
        if outputs:
            self._desk.supply(outputs)
        return self._desk.pending(), self._desk.tracked < len(inputs.match.comments)
