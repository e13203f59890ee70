"""The user's trained models, one folder each. Imports no torch, so the window can use it."""

import json
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from core.errors import MatchdeskError
from core.files import write_file
from ml import catalogue
from ml.catalogue import TRAINED_STAGES, WEIGHTS, adapter_folder, default_marker, library_folder, read_card

ORDER = "order.json"
TAUGHT_STAGES = ("tracker", "rewriter")  # those that an editor's work can teach
_LOCK = "training.lock"
_STAGE_NAME = re.compile(r"\w[\w+-]*")


@dataclass
class Order:
    """What a run was asked to do. It lies in the model's folder until the run has finished."""

    stage: str
    data: str | None = None
    start_from: str | None = None
    preset: str | None = None
    changes: dict[str, Any] = field(default_factory=dict)  # fields of the loop's `Settings`
    lessons: list[Any] | None = None  # the editor's work as it was at the start, since the editor goes on working
    parts_done: int = 0

    def save(self, folder: Path) -> None:
        write_file(folder / ORDER, json.dumps(asdict(self)).encode())


def read_order(folder: Path) -> Order:
    if not (folder / ORDER).is_file():
        raise MatchdeskError(f"{folder} holds no unfinished training to resume.")
    try:
        return Order(**json.loads((folder / ORDER).read_text(encoding="utf-8")))
    except (TypeError, ValueError) as error:
        raise MatchdeskError(f"{folder / ORDER} is damaged. Start the training again.") from error


@dataclass(frozen=True)
class TrainedModel:
    name: str
    stage: str
    origin: str  # shipped, library or environment
    folder: Path
    finished: bool
    in_use: bool
    card: dict[str, Any] | None  # None until an epoch has ended

    @property
    def summary(self) -> str:
        """The base, and the last validation figures."""
        if advice := catalogue.how_to_retrain(self.folder):
            return advice
        figures = (self.card.get("runs") or [{}])[-1].get("validation", {}) if self.card else {}
        parts = [f"{name.replace('_', ' ')} {value}" for name, value in figures.items()]
        return ", ".join([str(self.card.get("base")), *parts]) if self.card else ""


def model_stage(stage: str) -> str:
    """The stage whose model a training stage makes. It becomes part of a path, so it must be a plain name."""
    if not _STAGE_NAME.fullmatch(stage):
        raise MatchdeskError(f"There is no stage named {stage}.")
    return stage.removesuffix("-head")


def trained_models() -> list[TrainedModel]:
    """By stage, and within one the shipped model first and the newest last. Damaged folders are left out."""
    own = sorted(library_folder().glob("*/"), key=lambda folder: (len(folder.name), folder.name))
    places = [(f"{stage} (shipped)", "shipped", catalogue.shipped_folder(stage)) for stage in TRAINED_STAGES]
    models = list(_described(places + [(folder.name, "library", folder) for folder in own]))
    stages = {*TRAINED_STAGES, *(model.stage for model in models)}
    known = {model.folder for model in models}
    given = [(stage, folder) for stage in stages for folder in catalogue.environment_folders(stage)]
    models += _described([(f"{s} (MATCHDESK_ADAPTERS)", "environment", f) for s, f in given if f not in known])
    return sorted(models, key=lambda model: (model.stage not in TRAINED_STAGES, model.stage))


def _described(places: list[tuple[str, str, Path]]) -> Iterator[TrainedModel]:
    for name, origin, folder in places:
        with suppress(MatchdeskError, KeyError, OSError):
            finished = not (folder / ORDER).is_file()
            card = read_card(folder) if finished or (folder / catalogue.CARD).is_file() else None
            stage = model_stage(card["stage"] if card else read_order(folder).stage)
            if not finished or (folder / WEIGHTS).is_file():
                yield TrainedModel(name, stage, origin, folder, finished, adapter_folder(stage) == folder, card)


def find(name: str) -> TrainedModel:
    if model := next((m for m in trained_models() if m.origin == "library" and m.name == name), None):
        return model
    raise MatchdeskError(f"The library has no model named {name}. `matchdesk models` lists them.")


def named_folder(name_or_folder: str) -> Path:
    return Path(name_or_folder).resolve() if Path(name_or_folder).is_dir() else find(name_or_folder).folder


def new_folder(stage: str) -> Path:
    library, stage = library_folder(), model_stage(stage)
    numbers = (folder.name.removeprefix(f"{stage}-") for folder in library.glob(f"{stage}-*"))
    library.mkdir(parents=True, exist_ok=True)
    folders = (library / f"{stage}-{n}" for n in count(1 + max(map(int, filter(str.isdecimal, numbers)), default=0)))
    while True:
        with suppress(FileExistsError):  # another run was quicker
            (folder := next(folders)).mkdir()
            return folder


def make_default(name: str) -> TrainedModel:
    model = find(name)
    if not model.finished:
        raise MatchdeskError(f"{name} has not finished training. Resume it first.")
    if advice := catalogue.how_to_retrain(model.folder):
        raise MatchdeskError(advice)
    write_file(default_marker(model.stage), name.encode())
    return find(name)


def put_back(stage: str) -> None:
    """Use the shipped model again. The trained ones stay in the library."""
    if stage not in {*TRAINED_STAGES, *(model.stage for model in trained_models())}:
        raise MatchdeskError(f"There is no model of a stage named {stage}. `matchdesk models` lists them.")
    with writing(library_folder()):
        default_marker(stage).unlink(missing_ok=True)


def what_is_used(stage: str) -> str:
    model = next((model for model in trained_models() if model.stage == stage and model.in_use), None)
    if model is None:
        return f"The {stage} now has no model."
    if model.origin == "environment":
        return f"The choice is saved, but MATCHDESK_ADAPTERS overrides it: the {stage} is {model.folder}."
    return f"The {stage} is now {'the shipped one' if model.origin == 'shipped' else model.name}."


def delete(name: str) -> None:
    model = find(name)
    marker = default_marker(model.stage)
    with writing(model.folder):
        with held(model.folder):
            if marker.is_file() and marker.read_text(encoding="utf-8").strip() == name:
                marker.unlink()
        shutil.rmtree(model.folder)


@contextmanager
def held(folder: Path) -> Iterator[None]:
    """Keeps other runs out of a model's folder."""
    lock = FileLock(folder / _LOCK, blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise MatchdeskError(f"{folder.name} is being trained just now. Cancel that run first.") from None
    try:
        yield
    finally:
        lock.release()
        if not (folder / ORDER).exists():
            (folder / _LOCK).unlink(missing_ok=True)


@contextmanager
def writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise MatchdeskError(f"Could not use {error.filename or folder}: {error.strerror or error}.") from error
