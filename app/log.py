"""The log file, shared by the window, its model process and the command line."""

import logging
import platform
import sys
import threading
from contextlib import suppress
from importlib.metadata import version
from logging.handlers import RotatingFileHandler
from pathlib import Path

from platformdirs import user_log_path

from core.concealing import concealed
from core.errors import MatchdeskError

MOST_BYTES = 1_000_000
OLDER_FILES = 3

log = logging.getLogger("matchdesk")


def log_path() -> Path:
    return user_log_path("matchdesk", appauthor=False) / "matchdesk.log"


class _SharedFile(RotatingFileHandler):
    def format(self, record: logging.LogRecord) -> str:
        """A feed's text may hold control characters or line breaks; only a record's first line starts at the margin."""
        text = concealed(super().format(record))
        return "".join(c if c.isprintable() else "\n    " if c == "\n" else " " for c in text)

    def emit(self, record: logging.LogRecord) -> None:
        """The file is open only for the moment, so that any of the processes can rotate it."""
        super().emit(record)
        with suppress(OSError):
            self.close()

    def handleError(self, record: logging.LogRecord) -> None:
        """A log that cannot be written is no reason to stop, or to print what it would have concealed."""


def start_log(part: str) -> None:
    """Libraries add their warnings and errors. `part` says which process or command a line is from."""
    with suppress(OSError):
        log_path().parent.mkdir(parents=True, exist_ok=True)
    file = _SharedFile(log_path(), maxBytes=MOST_BYTES, backupCount=OLDER_FILES, encoding="utf-8", delay=True)
    file.setFormatter(logging.Formatter(f"%(asctime)s {part}[%(process)d] %(levelname)s %(name)s: %(message)s"))
    root = logging.getLogger()
    root.handlers = [*(handler for handler in root.handlers if not isinstance(handler, _SharedFile)), file]
    log.setLevel(logging.INFO)
    log.info("Started %s", about())


def about() -> str:
    return f"Matchdesk {version('matchdesk')}, Python {platform.python_version()}, {sys.platform} {platform.machine()}"


def log_uncaught_failures() -> None:
    """Those in a Qt slot or a thread. A program started from the desktop has no terminal to show them on."""
    sys.excepthook = lambda _kind, error, _trace: print(explain(error), file=sys.stderr)
    threading.excepthook = lambda failure: log.error("A thread failed", exc_info=failure.exc_value)


def explain(error: BaseException) -> str:
    """Words for the user. The log gets them too, with the traceback if the fault is the program's own."""
    if isinstance(error, MatchdeskError):
        log.info("%s", error, exc_info=error.__cause__)
        return str(error)
    log.error("Unexpected failure", exc_info=error)
    cause = concealed(f"{type(error).__name__}: {error}")
    return f"Something went wrong in Matchdesk ({cause}). The details are in {log_path()}."
