"""Undo and redo. The editor's work is a value, so a step is simply the value before."""

import time
from dataclasses import dataclass, replace

from core.match import Match
from core.store.merging import merged
from core.store.records import Work

_RUN_SECONDS = 5.0


@dataclass(frozen=True)
class Step:
    label: str
    work: Work
    match: Match | None = None  # only when the editor changed the commentary: what a feed sent is never undone


class History:
    def __init__(self) -> None:
        self.past: list[Step] = []
        self.future: list[Step] = []
        self._run, self._recorded_at = "", 0.0

    def record(self, before: Step, run: str = "") -> None:
        """Changes of one `run` in quick succession, such as one slider's, are undone together."""
        if not run or run != self._run or time.monotonic() - self._recorded_at > _RUN_SECONDS:
            self.past.append(before)
        self.future.clear()
        self._run, self._recorded_at = run, time.monotonic()

    def take_in(self, before: Match, after: Match) -> None:
        """Another window changed the commentary. Undoing a step made here must not undo that too."""
        for steps in (self.past, self.future):
            steps[:] = [replace(step, match=step.match and merged(before, step.match, after)) for step in steps]

    def travel(self, back: bool, work: Work, match: Match) -> Step | None:
        source, other = (self.past, self.future) if back else (self.future, self.past)
        if not source:
            return None
        step, self._run = source.pop(), ""
        other.append(Step(step.label, work, step.match and match))
        return step
