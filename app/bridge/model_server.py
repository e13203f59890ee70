"""What runs inside the model process."""

import multiprocessing
import os
import re
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, Protocol

from app.log import log
from core.errors import MatchdeskError
from core.models import Models
from ml.downloading import base_folder, local_base, progress_bar

_TORCH_OUT_OF_MEMORY = re.compile("out of memory|(?:can't allocate|not enough) memory")  # it raises RuntimeError


class ServedModels(Models, Protocol):
    @property
    def base_models(self) -> Sequence[str]:
        """What must be downloaded before anything runs."""


ModelsFactory = Callable[[], ServedModels]  # importable by name, since it is sent to a spawned process


class Download(NamedTuple):
    name: str
    number: int
    of: int
    done: int = 0  # bytes
    total: int = 0


class Failure(NamedTuple):
    message: str


class ModelCall(NamedTuple):
    """A function, importable by name, that is called with the models and these arguments."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]


def serve(pipe: Connection, express: Connection, factory: ModelsFactory, models_folder: str) -> None:
    """Send the models' versions, then answer each Job or batch of requests. After a failure, end, to be restarted.

    `express` has a thread of its own, so that a new comment does not wait for the rewriter.
    """
    settle_in(models_folder)
    with reporting(pipe):
        models, downloading, turn = factory(), threading.Lock(), _turns()
        pipe.send(dict(models.versions))
        threading.Thread(target=_answer, args=(express, models, downloading, turn)).start()
        if sys.platform == "linux":  # where this lowers one thread and those it starts, not the process
            os.nice(10)
        _answer(pipe, models, downloading, turn)


def settle_in(models_folder: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the window decides when to stop
    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")  # an idle thread that spins takes a core from the window
    if models_folder:
        os.environ["MATCHDESK_MODELS"] = models_folder


def _turns() -> AbstractContextManager[Any]:
    """Two threads on an Apple GPU at once abort the process. Torch is not asked, since it may never be needed."""
    device = os.environ.get("MATCHDESK_DEVICE") or ("mps" if sys.platform == "darwin" else "")
    return threading.Lock() if device.startswith("mps") else nullcontext()


def _answer(
    pipe: Connection, models: ServedModels, downloading: "threading.Lock", turn: AbstractContextManager[Any]
) -> None:
    with reporting(pipe):
        job = pipe.recv()  # nothing is downloaded for matches that the store has answers for
        with downloading:
            _download(models.base_models, pipe)
        while True:
            with turn:
                answer = job.function(models, *job.arguments) if isinstance(job, ModelCall) else models.run(job)
            pipe.send(answer)
            job = pipe.recv()


@contextmanager
def reporting(pipe: Connection) -> Iterator[None]:
    try:
        yield
    except MatchdeskError as error:
        pipe.send(Failure(str(error)))
    except Exception as error:
        if isinstance(error, EOFError | ConnectionError | MemoryError) or _TORCH_OUT_OF_MEMORY.search(str(error)):
            os._exit(0)
        log.exception("The models could not run")
        pipe.send(Failure(f"The models could not run ({type(error).__name__}: {error})."))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _download(names: Sequence[str], pipe: Connection) -> None:
    missing = [name for name in names if not local_base(name)]
    for number, name in enumerate(missing, 1):
        download = Download(name, number, len(missing))
        pipe.send(download)
        base_folder(name, _progress_bar(download, pipe))
    if missing:
        pipe.send(None)


def _progress_bar(download: Download, pipe: Connection) -> type:
    return progress_bar(lambda done, total: pipe.send(download._replace(done=done, total=total)))
