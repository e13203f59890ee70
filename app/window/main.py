"""Starts Qt and its event loop, and opens the window."""

import asyncio
import os
import signal
import sys
from collections.abc import Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QApplication

from app.bridge.model_server import ModelsFactory
from app.log import log_uncaught_failures
from app.window.collecting import collecting_on_this_thread
from app.window.window import MainWindow
from ml.local_models import LocalModels


def run_window(files: Sequence[Path] = (), demo: bool = False, models: ModelsFactory = LocalModels) -> int:
    """With `demo`, the demo match replays if there is nothing else to open."""

    async def show() -> None:
        window, loop = MainWindow(models), asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(window.close))
        log_uncaught_failures()
        await window.run(files, demo, offer_large=True)

    run_on_qt(show())
    return 0


def run_on_qt(work: Coroutine[Any, Any, None]) -> None:
    os.environ["QT_API"] = "pyside6"
    import qasync

    application = QApplication.instance() or QApplication(["matchdesk"])
    assert isinstance(application, QApplication)
    application.setApplicationName("Matchdesk")
    application.setDesktopFileName("matchdesk")
    application.setQuitOnLastWindowClosed(False)  # the window has cleaning up to do after it closes
    font = application.font()
    font.setPointSizeF(max(10.0, font.pointSizeF()))
    application.setFont(font)
    sys.setswitchinterval(0.001)  # or every repaint would wait 5 ms at a time for the desk's thread
    with collecting_on_this_thread(), qasync.QEventLoop(application) as loop:
        asyncio.set_event_loop(loop)
        loop.set_default_executor(ThreadPoolExecutor())
        loop.run_until_complete(work)
    asyncio.set_event_loop(None)
