"""The window's handle on the one process that runs the models."""

import multiprocessing
from collections.abc import Callable, Mapping, Sequence
from multiprocessing.connection import Connection
from typing import Any

from app.bridge.model_server import Download, Failure, ModelsFactory, serve
from app.bridge.tasks import Worker
from app.log import log, start_log
from core.errors import MatchdeskError
from core.models import Stage


class ProcessDied(Exception):
    """It crashed, was killed or ran out of memory."""


def _live(pipe: Connection, factory: ModelsFactory, models_folder: str) -> None:
    start_log("models")
    serve(pipe, factory, models_folder)


class ModelProcess:
    """One life of the process. After any failure, stop it and make another."""

    def __init__(self, factory: ModelsFactory, models_folder: str, on_download: Callable[[Download | None], None]):
        context = multiprocessing.get_context("spawn")
        self._pipe, self._far_end = context.Pipe()
        self._process = context.Process(target=_live, args=(self._far_end, factory, models_folder), daemon=True)
        self._worker = Worker("models")
        self._on_download = on_download

    async def start(self) -> Mapping[Stage, str]:
        """The models' versions."""
        await self._worker.call(self._spawn)
        return await self._reply()

    async def run(self, stage: Stage, texts: Sequence[str]) -> list[Any]:
        try:
            await self._worker.call(self._pipe.send, (stage, texts))
        except OSError:
            raise self._died() from None
        return await self._reply()

    def stop(self) -> None:
        """It holds nothing that is not saved elsewhere, so it is simply killed. That also frees the thread."""
        if self._process.pid:
            self._process.kill()
        self._worker.close()
        if self._process.pid:  # again, in case it was only just starting
            self._process.kill()
            self._process.join()
            log.info("The model process %d ended with code %s", self._process.pid, self._process.exitcode)
        self._pipe.close()

    def _spawn(self) -> None:
        with self._far_end:
            self._process.start()

    def _died(self) -> ProcessDied:
        log.warning("The model process %s stopped unexpectedly", self._process.pid)
        return ProcessDied()

    async def _reply(self) -> Any:
        while True:
            try:
                reply = await self._worker.call(self._pipe.recv)
            except (EOFError, OSError):
                raise self._died() from None
            if isinstance(reply, Failure):
                raise MatchdeskError(reply.message)
            if not isinstance(reply, Download | None):
                return reply
            self._on_download(reply)
