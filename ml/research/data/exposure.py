"""Which matches a model has learnt from, told by their words, so that another format or id cannot hide one."""

import json
import re
import zlib
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from core.match import Match
from core.reference import Record
from core.text import HAN, simplify
from ml.catalogue import adapter_folder, shipped_folder
from ml.research.data.sources import CORPORA
from ml.research.data.splits import save
from ml.research.systems import System

TRAINED_ON = "trained_on.json"
_RUN = 12  # words
_MARKS, _SHARE_KEPT = 12, 2 / 3  # taking the scorelines out breaks a few runs
_WORD = re.compile(rf"[{HAN}]|[^\W\d_{HAN}]+")
Marks = list[int]


def _runs(match: Match) -> set[int]:
    comments = [_WORD.findall(simplify(line)) for comment in match.comments for line in comment.text.splitlines()]
    runs = {" ".join(words[n : n + _RUN]) for words in comments for n in range(len(words) - _RUN + 1)}
    return {zlib.crc32(run.encode()) for run in runs or map(" ".join, comments)}


def marks(match: Match) -> Marks:
    """The smallest hashes of its runs of words: a fixed sample, from which no text can be recovered."""
    return sorted(_runs(match))[:_MARKS]


def is_among(match: Match, known: Iterable[Marks]) -> bool:
    runs = _runs(match)
    return any(len(runs.intersection(sample)) >= _SHARE_KEPT * len(sample) for sample in known if sample)


@cache
def shipped_marks() -> list[Marks]:
    return list(json.loads((CORPORA / TRAINED_ON).read_bytes()))


def learnt_by(stage: str, folder: Path) -> list[Marks]:
    """Empty for a model that kept no record."""
    if folder.resolve() == shipped_folder(stage).resolve():
        return shipped_marks()
    return list(json.loads((folder / TRAINED_ON).read_bytes())) if (folder / TRAINED_ON).is_file() else []


def trained_on(system: System, records: Sequence[Record]) -> list[bool] | None:
    """For each match, whether any of the system's models learnt from it. None if one of them kept no record."""
    each = [learnt_by(stage, adapter_folder(stage)) for stage in system.stages]
    known = [sample for samples in each for sample in samples]
    return [bool(known) and is_among(record.match, known) for record in records] if all(each) else None


def record_training(folder: Path, matches: Iterable[Match], earlier: Iterable[Marks] = ()) -> None:
    samples = dict.fromkeys(map(tuple, [*earlier, *map(marks, matches)]))
    save(folder / TRAINED_ON, json.dumps(list(samples), separators=(",", ":")).encode())
