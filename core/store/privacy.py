"""Keeping the database to its user, and credentials out of it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from core.concealing import public_address

_OWNER_ONLY = 0o700


def create_private(path: Path) -> None:
    """SQLite gives its `-wal` and `-shm` files the mode of this one."""
    path.parent.mkdir(_OWNER_ONLY, parents=True, exist_ok=True)
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)


def make_private(path: Path) -> None:
    for suffix in ("", "-wal", "-shm"):
        file = Path(f"{path.resolve()}{suffix}")
        with suppress(OSError):  # it is absent, or on a drive without modes
            if (mode := file.stat().st_mode & 0o777) & ~_OWNER_ONLY:
                file.chmod(mode & _OWNER_ONLY)


def remove_credentials(execute: Callable[..., Any]) -> None:
    """From the feed addresses of a database of any revision. `execute` runs SQL on it."""
    execute("PRAGMA secure_delete = ON").close()
    for match_id, address in execute("SELECT id, feed_address FROM matches WHERE feed_address NOT NULL").fetchall():
        execute("UPDATE matches SET feed_address = ? WHERE id = ?", (public_address(address), match_id))
