"""A converted model's folder, which appears whole or not at all, whenever the process is stopped."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from core.errors import MatchdeskError

SCRATCH = "converting"  # one name, used under a lock, so that whatever is found there was left by a dead process


def convert_once(target: Path, convert: Callable[[Path], Path], gigabytes: int = 1) -> Path:
    """`convert` is given an empty folder, and returns the folder inside it that becomes `target`."""
    scratch = target.with_name(SCRATCH)
    if target.is_dir() and not scratch.exists():
        return target
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_name("convert.lock")):
            shutil.rmtree(scratch, ignore_errors=True)
            if not target.is_dir():
                scratch.mkdir()
                try:
                    _synced(convert(scratch)).rename(target)
                finally:
                    shutil.rmtree(scratch, ignore_errors=True)
    except OSError as error:
        raise MatchdeskError(
            f"Cannot save the converted model in {target.parent}: {error.strerror or error}. "
            f"It needs {gigabytes} GB free there."
        ) from error
    return target


def _synced(folder: Path) -> Path:
    """Or a power cut could leave the right name on empty files."""
    for path in folder.iterdir():
        with path.open("rb+") as file:
            os.fsync(file.fileno())
    return folder
