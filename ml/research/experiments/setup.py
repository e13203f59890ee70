"""What an experiment is given, and the training that it may have to do."""

import hashlib
import json
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from core.errors import MatchdeskError
from core.models import Models, OutputCache
from core.readers.match_file import match_file_json
from core.reference import Record
from core.store.runs import runs_folder
from ml.catalogue import CARD, adapter_folder, adapter_version, read_card
from ml.research.data.cleaning import load_decisions
from ml.research.data.exposure import trained_on
from ml.research.data.records import load_data
from ml.research.length import Ending
from ml.research.systems import DEFAULT, Folders, System, SystemKind, chosen_systems, find_system, systems
from ml.training.library import Order, writing
from ml.training.progress import print_progress


def data_hash(records: Sequence[Record]) -> str:
    """Of the commentary and the references, whatever the order and the names of the files."""
    each = (json.dumps([match_file_json(record.match), repr(record.reference)], sort_keys=True) for record in records)
    return hashlib.sha256(b"".join(sorted(hashlib.sha256(text.encode()).digest() for text in each))).hexdigest()[:16]


@dataclass
class Setup:
    data: Path
    models: Models
    cache: OutputCache | None = None
    names: Sequence[str] = ()  # of systems
    split: str | None = None
    source: str | None = None
    words: int = 400
    ending: Ending = "exact"
    seed: int = 0
    train: bool = False
    preset: str | None = None
    minutes: float | None = None
    bertscore: bool = True
    # What the experiment adds to its record:
    notes: list[str] = field(default_factory=list)
    weights: dict[str, Any] = field(default_factory=dict)

    def systems(self, kind: SystemKind, records: Sequence[Record]) -> list[System]:
        """Those named, or else all that are ready. Trains the missing ones first, if that was asked for."""
        wanted = [find_system(kind, name) for name in self.names] or systems(kind)
        for stage in dict.fromkeys(stage for system in wanted for stage in system.untrained() if self.train):
            try:
                self._train_for_the_library(stage)
            except MatchdeskError as error:
                if self.names:
                    raise
                self.notes.append(f"{stage} could not be trained: {error}")
        chosen = chosen_systems(kind, self.names, [record.match for record in records])
        if left_out := [system.name for system in wanted if system not in chosen]:
            self.notes.append(f"Left out, with no weights for this data: {', '.join(left_out)}.")
        for system in chosen:
            self.note_weights(system)
            self.note_exposure(system, records)
        return chosen

    def note_exposure(self, system: System, records: Sequence[Record]) -> None:
        if seen := sum(trained_on(system, records) or ()):
            self.notes.append(f"{system.name} was trained on {seen} of these {len(records)} matches.")

    def note_weights(self, system: System, folders: Folders = adapter_folder, variant: str = "") -> None:
        if system.name == DEFAULT:
            self.weights.update(self.models.versions.items())
            return
        for stage in system.stages:
            last = read_card(folders(stage))["runs"][-1]
            self.weights[f"{stage} {variant}".strip()] = {"version": adapter_version(folders(stage)), **last}

    def retrained(self, system: System, **variant: Any) -> Folders:
        """The system's stages, trained on a variant of the data. They are kept, so a stopped table goes on."""
        if self.split not in ("valid", "test"):
            raise MatchdeskError("This experiment trains, so it needs a corpus with splits, and scores valid or test.")
        from ml.research.training import train_any

        changes = self._changes() | variant
        conditions = [data_hash(load_data(self.data, "train", self.source)), load_decisions(), self.preset, changes]
        home = runs_folder() / "models" / hashlib.sha256(json.dumps(conditions).encode()).hexdigest()[:16]
        for stage in (stage for stage in system.stages if not (home / stage / CARD).is_file()):
            print(f"Training {stage} with {variant}", file=sys.stderr)
            shutil.rmtree(unfinished := home / f"{stage}.partial", ignore_errors=True)
            with writing(home):
                train_any(stage, self.data, unfinished, preset=self.preset, **changes)
                unfinished.rename(home / stage)
        self.note_weights(system, home.joinpath, json.dumps(variant))
        return home.joinpath

    def _changes(self) -> dict[str, Any]:
        given = {"seed": self.seed, "minutes": self.minutes, "source": self.source}
        return {name: value for name, value in given.items() if value is not None}

    def _train_for_the_library(self, stage: str) -> None:
        from ml.research.training import train_any
        from ml.training.runs import carry_out

        print(f"Training {stage}", file=sys.stderr)
        carry_out(
            Order(stage, str(self.data.resolve()), None, self.preset, self._changes()), None, train_any, print_progress
        )
