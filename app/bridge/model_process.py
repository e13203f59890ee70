"""The window's handle on a process that runs models."""

import multiprocessing
import threading
from collections.abc import Callable, Mapping, Sequence
from multiprocessing.connection import Connection, wait
from typing import Any

from tqdm import tqdm

from app.bridge.model_server import Download, Failure, ModelCall
from app.bridge.tasks import Worker
from app.log import log, start_log
from core.errors import MatchdeskError
from core.models import Request, Stage

OnDownload = Callable[[Download | None], None]
Serving = Callable[[Connection, Connection], None]  # runs in the process, on its main and express pipes


class ProcessDied(Exception):
    """It crashed, was killed or ran out of memory."""


def _live(pipe: Connection, express: Connection, serving: Serving) -> None:
    start_log("models")
    tqdm.set_lock(threading.RLock())  # its own is a semaphore, which a killed process would leak
    serving(pipe, express)


class Lane:
    """Takes one job at a time to the process."""

    def __init__(self, on_download: OnDownload, ending: Callable[[], int]) -> None:
        """`ending` gives the process's sentinel."""
        self._ending = ending
        self.pipe, self.far_end = multiprocessing.Pipe()
        self.worker = Worker("models")
        self._on_download = on_download

    async def run(self, requests: Sequence[Request]) -> dict[Request, object]:
        return dict(zip(requests, await self.call(requests), strict=True))

    async def call(self, job: ModelCall | Sequence[Request]) -> Any:
        try:
            await self.worker.call(self.pipe.send, job)
        except OSError:
            raise _died() from None
        return await self.reply()

    async def reply(self) -> Any:
        while True:
            try:
                reply = await self.worker.call(self._receive)
            except (EOFError, OSError):
                raise _died() from None
            if isinstance(reply, Failure):
                raise MatchdeskError(reply.message)
            if not isinstance(reply, Download | None):
                return reply
            self._on_download(reply)

    def _receive(self) -> Any:
        """On Windows a pipe stays open if the process ends before it has taken its end."""
        wait([self.pipe, self._ending()])
        if not self.pipe.poll():
            raise EOFError
        return self.pipe.recv()


def _died() -> ProcessDied:
    log.warning("The model process stopped unexpectedly")
    return ProcessDied()


class ModelProcess:
    """One life of the process. After any failure, stop it and make another."""

    def __init__(self, serving: Serving, on_download: OnDownload) -> None:
        self.main, self.express = (Lane(on_download, lambda: self._process.sentinel) for _ in range(2))
        arguments = (self.main.far_end, self.express.far_end, serving)
        self._process = multiprocessing.get_context("spawn").Process(target=_live, args=arguments, daemon=True)

    async def start(self) -> Mapping[Stage, str]:
        """The models' versions."""
        await self.main.worker.call(self._spawn)
        return await self.main.reply()

    def stop(self) -> None:
        """It holds nothing that is not saved elsewhere, so it is simply killed. That also frees the threads."""
        if self._process.pid:
            self._process.kill()
        self.main.worker.close()
        if self._process.pid:  # again, in case it was only just starting
            self._process.kill()
            self._process.join()
            log.info("The model process %d ended with code %s", self._process.pid, self._process.exitcode)
        self.express.worker.close()
        self.main.pipe.close()
        self.express.pipe.close()

    def _spawn(self) -> None:
        with self.main.far_end, self.express.far_end:
            self._process.start()
