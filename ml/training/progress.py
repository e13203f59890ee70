"""How a run tells of its progress, and how it is interrupted. Imports no torch."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

ProgressReport = dict[str, Any]  # docs/training.md lists them
CANCELLED = 130  # the exit status
STOP_WITH_STDIN = "MATCHDESK_STOP_WITH_STDIN"
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_STEPS_A_LINE = 25


def print_progress(event: ProgressReport) -> None:
    if event["event"] == "step" and (event["step"] == 1 or event["step"] % _STEPS_A_LINE == 0):
        line = "step {step}/{steps}  loss {loss:.3f}  {left:.0f} min left  on {device}"
        print(line.format(**event, left=event["seconds_left"] / 60), file=sys.stderr)
    elif event["event"] == "epoch":
        print(f"epoch {event['epoch']}: {event['validation']}", file=sys.stderr)


@dataclass
class Supervisor:
    """Speaks for whoever started a run. A part is one call of the loop: the tracker has two."""

    report: Callable[[ProgressReport], None] = print_progress
    resume: bool = False
    parts_done: int = 0  # before this process began; they are not trained again
    part_finished: Callable[[int], None] = lambda _part: None
    part: int = 0


_supervisor: ContextVar[Supervisor | None] = ContextVar("supervisor", default=None)


@contextmanager
def supervised(supervisor: Supervisor) -> Iterator[None]:
    """Reaches the loop through whatever code of a stage calls it."""
    token = _supervisor.set(supervisor)
    try:
        yield
    finally:
        _supervisor.reset(token)


def begin_part() -> Supervisor:
    supervisor = _supervisor.get() or Supervisor()
    supervisor.part += 1
    return supervisor


@contextmanager
def interruptions_held() -> Iterator[list[int]]:
    """Collects the signals to stop, so that a step can end and be saved first. They interrupt on leaving."""
    held: list[int] = []
    numbers = STOP_SIGNALS if threading.current_thread() is threading.main_thread() else ()
    before = {number: signal.signal(number, lambda caught, _frame: held.append(caught)) for number in numbers}
    try:
        yield held
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
    if held:
        raise KeyboardInterrupt
