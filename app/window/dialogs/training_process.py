"""Runs `matchdesk train` in a process of its own, so that neither a crash nor the load reaches the window."""

import asyncio
import json
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

from PySide6.QtCore import QObject, QProcess, QProcessEnvironment

from core.errors import MatchdeskError
from ml.training.progress import CANCELLED, STOP_WITH_STDIN, ProgressReport

COMMAND = [sys.executable, "-P", "-m", "app"]
_SECONDS_TO_SAVE = 20  # when the window is closing


class TrainingProcess:
    """One run."""

    def __init__(self, owner: QObject, models_folder: str, report: Callable[[ProgressReport], None]) -> None:
        self._process, self._report = QProcess(owner), report
        self._ended = asyncio.Event()
        self._cancelled = False
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert(STOP_WITH_STDIN, "1")
        environment.insert("PYTHONIOENCODING", "utf-8")
        if models_folder:
            environment.insert("MATCHDESK_MODELS", models_folder)
        self._process.setProcessEnvironment(environment)
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.stateChanged.connect(self._check_state)

    async def run(self, arguments: Sequence[str]) -> None:
        """Returns when the run has finished or has been cancelled, and raises if it fails."""
        process = self._process
        process.start(COMMAND[0], [*COMMAND[1:], "train", "--json", *arguments])
        try:
            await self._ended.wait()
        except asyncio.CancelledError:
            self.cancel()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._ended.wait(), _SECONDS_TO_SAVE)
            process.kill()
            process.waitForFinished()
            raise
        finally:
            process.deleteLater()
        self._read()
        if process.error() == QProcess.ProcessError.FailedToStart:
            raise MatchdeskError(f"Training could not start: {process.errorString()}.")
        if process.exitStatus() == QProcess.ExitStatus.CrashExit:
            if not self._cancelled:  # early in its start, Python dies of an interruption
                raise MatchdeskError("Training stopped unexpectedly. The computer may be short of memory.")
        elif process.exitCode() not in (0, CANCELLED):
            said = process.readAllStandardError().toStdString().strip().splitlines()
            raise MatchdeskError(said[-1] if said else "Training failed, and gave no reason.")

    def cancel(self) -> None:
        """It ends its step and saves a checkpoint first."""
        self._cancelled = True
        self._process.closeWriteChannel()

    def _check_state(self, state: QProcess.ProcessState) -> None:
        if state == QProcess.ProcessState.NotRunning:
            self._ended.set()

    def _read(self) -> None:
        while self._process.canReadLine():
            self._report(json.loads(self._process.readLine().toStdString()))
