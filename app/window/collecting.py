"""Keeps Python's cycle collector on Qt's thread."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QTimer

_MILLISECONDS = {1: 500, 2: 60_000}  # between collections, by generation


@contextmanager
def collecting_on_this_thread() -> Iterator[None]:
    """It runs on whichever thread allocates. A Qt object freed on another leaves its timers to crash the process."""
    gc.disable()
    timers = [QTimer(interval=interval) for interval in _MILLISECONDS.values()]
    for timer, generation in zip(timers, _MILLISECONDS, strict=True):
        timer.timeout.connect(partial(gc.collect, generation))
        timer.start()
    try:
        yield
    finally:
        for timer in timers:
            timer.stop()
        gc.collect()
        gc.freeze()  # for the Qt objects that are still held, such as the event loop's timers
        gc.enable()
