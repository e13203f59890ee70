"""Stored experiment runs: one JSON file each, in a `runs` folder beside the database."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from uuid import uuid4

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import from_json

from core.errors import MatchdeskError
from core.files import write_file
from core.store.database import database_path

VERSION = 1
_ID = r"[\w-]+"


class RunRow(BaseModel):
    """One line of a table. `labels` say what was measured, such as the system and the level; `values`, how it did."""

    model_config = ConfigDict(frozen=True)

    labels: dict[str, str]
    values: dict[str, int | float | None]
    intervals: dict[str, tuple[float, float]] = {}  # 95%, for those of the values that have one

    @property
    def title(self) -> str:
        return ", ".join(self.labels.values())


class Run(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str  # of the experiment
    seed: int
    data_hash: str
    rows: tuple[RunRow, ...]
    settings: dict[str, Any] = {}
    notes: tuple[str, ...] = ()  # plain sentences, such as which systems were left out
    date: datetime = Field(default_factory=lambda: datetime.now(UTC))
    id: str = Field(default_factory=lambda: uuid4().hex[:12], pattern=f"^{_ID}$")
    version: int = VERSION

    @property
    def label_names(self) -> list[str]:
        return list(dict.fromkeys(name for row in self.rows for name in row.labels))

    @property
    def measures(self) -> list[str]:
        """The names of the values that some row has, in column order."""
        names = dict.fromkeys(name for row in self.rows for name in row.values)
        return [name for name in names if any(row.values.get(name) is not None for row in self.rows)]


def runs_folder(database: Path | None = None) -> Path:
    return (database or database_path()).parent / "runs"


def save_run(run: Run, folder: Path | None = None) -> Path:
    folder = folder or runs_folder()
    with suppress(OSError):  # `write_file` says why there is no folder
        folder.mkdir(parents=True, exist_ok=True)
    write_file(path := folder / f"{run.id}.json", run.model_dump_json(indent=2).encode())
    return path


def load_run(run_id: str, folder: Path | None = None) -> Run:
    path = (folder or runs_folder()) / f"{run_id}.json"
    if not re.fullmatch(_ID, run_id) or not path.is_file():
        raise MatchdeskError(f"There is no stored run named {run_id}.")
    try:
        content = from_json(path.read_bytes())
        if content["version"] > VERSION:
            raise MatchdeskError(f"{path} was saved by a newer Matchdesk. Upgrade to read it.")
        return Run.model_validate(content)
    except (KeyError, OSError, TypeError, ValidationError, ValueError) as error:
        raise MatchdeskError(f"{path} is not a readable experiment run.") from error


def list_runs(folder: Path | None = None) -> list[Run]:
    """Newest first. A file that cannot be read is passed over, and left as it is."""
    runs = []
    for path in (folder or runs_folder()).glob("*.json"):
        with suppress(MatchdeskError):
            runs.append(load_run(path.stem, folder))
    return sorted(runs, key=lambda run: run.date.timestamp(), reverse=True)
