"""Writing a file whole or not at all."""

import os
import shutil
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from uuid import uuid4

from core.errors import MatchdeskError

_ABANDONED_SECONDS = 600  # a younger partial file may be another program's, still being written


def check_destination(path: Path) -> None:
    """Refuse a place that cannot be written, before any work is done for it."""
    if not os.path.isdir(path.parent):
        raise MatchdeskError(f"Cannot write {path}: the folder {path.parent} does not exist.")
    if os.path.exists(path) and not os.path.isfile(path):
        raise MatchdeskError(f"Cannot write {path}: it is a folder or a device, not a file.")
    if not all(os.access(place, os.W_OK) for place in (path, path.parent) if os.path.exists(place)):
        raise MatchdeskError(f"Cannot write {path}: it is read-only, or its folder is.")


def write_file(path: Path, content: bytes) -> None:
    """Whatever happens, the path holds either its old content or all of the new."""
    check_destination(path)
    target = Path(os.path.realpath(path))  # write through a link instead of replacing it
    _remove_abandoned(target.parent)
    partial = target.with_name(f".matchdesk-{uuid4().hex}.partial")
    try:
        with partial.open("xb") as file:
            with suppress(OSError):  # a new file has no mode to keep, and some drives have none at all
                shutil.copymode(target, partial)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        raise MatchdeskError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            partial.unlink()


def write_beside(path: Path, number: int, content: bytes) -> Path:
    """Write `NAME-number`, a file that nobody named. If another file is there it stays, and the number goes up."""
    while os.path.lexists(target := path.with_stem(f"{path.stem}-{number}")):
        with suppress(OSError):
            if target.is_file() and target.stat().st_size == len(content) and target.read_bytes() == content:
                return target
        number += 1
    write_file(target, content)
    return target


@lru_cache(maxsize=64)  # once a folder, not once for each report of a season
def _remove_abandoned(folder: Path) -> None:
    """A process killed while writing leaves its partial file."""
    for partial in folder.glob(f".matchdesk-{'[0-9a-f]' * 32}.partial"):
        with suppress(OSError):
            if time.time() - partial.stat().st_mtime > _ABANDONED_SECONDS:
                partial.unlink()
