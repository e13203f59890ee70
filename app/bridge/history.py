"""Undo and redo. The editor's work is a value, so a step is simply the value before."""

import time
from dataclasses import dataclass, field, replace
from uuid import uuid4

from core.match import Match
from core.store.merging import merged
from core.store.records import Steps, Work, WorkStep

_RUN_SECONDS = 5.0


@dataclass(frozen=True)
class UndoStep:
    label: str
    work: Work
    match: Match | None = None  # only when the editor changed the commentary: what a feed sent is never undone
    id: str = field(default_factory=lambda: uuid4().hex)


class History:
    def __init__(self, stored: Steps) -> None:
        self.past = [UndoStep(step.label, step.work, id=step.id) for step in stored.past]
        self.future = [UndoStep(step.label, step.work, id=step.id) for step in stored.future]
        self._run, self._recorded_at = "", 0.0

    @property
    def lasting(self) -> Steps:
        """Not changes to the commentary, which another program may add to before the next start."""
        return Steps(
            *(tuple(WorkStep(s.id, s.label, s.work) for s in way if not s.match) for way in (self.past, self.future))
        )

    def record(self, before: UndoStep, run: str = "") -> None:
        """Changes of one `run` in quick succession, such as one slider's, are undone together."""
        if not run or run != self._run or time.monotonic() - self._recorded_at > _RUN_SECONDS:
            self.past.append(before)
        self.future.clear()
        self._run, self._recorded_at = run, time.monotonic()

    def take_in(self, before: Match, after: Match) -> None:
        """Another window changed the commentary. Undoing a step made here must not undo that too."""
        for steps in (self.past, self.future):
            steps[:] = [replace(step, match=step.match and merged(before, step.match, after)) for step in steps]

    def travel(self, back: bool, work: Work, match: Match) -> UndoStep | None:
        """Either way, a step shows the piece that was in view when it was made."""
        source, other = (self.past, self.future) if back else (self.future, self.past)
        if not source:
            return None
        step, self._run = source.pop(), ""
        if len(work.pieces) == len(step.work.pieces):
            work = replace(work, in_view=step.work.in_view)
        other.append(UndoStep(step.label, work, step.match and match))
        return step
