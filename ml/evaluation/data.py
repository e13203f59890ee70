"""The matches that an evaluation runs on."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from core.errors import MatchdeskError
from core.readers.files import read_file
from core.reference import Record
from ml.tracker.labels import labelled_events, labelled_result
from ml.training.corpus import SPLITS, corpus_root, read_sportsmole, split_ids

_SUFFIXES = (".json", ".jsonl", ".gz", ".csv", ".tsv", ".txt")


def load_data(path: Path, split: str | None = None, source: str | None = None) -> list[Record]:
    """Every match in a file or a folder, or only those of a split or a source of the corpus that it belongs to."""
    if not path.exists():
        raise MatchdeskError(f"{path}: there is no such file or folder.")
    if split and split not in SPLITS:
        raise MatchdeskError(f"There is no split named {split}. Choose from {', '.join(SPLITS)}.")
    root = corpus_root(path)
    if root is None and (split or source):
        raise MatchdeskError(f"{path} has no splits.json beside or above it, so it has no splits or sources.")
    sources = split_ids(root) if root else {}
    if source and source not in sources:
        raise MatchdeskError(f"There is no source named {source}. Choose from {', '.join(sources)}.")
    wanted = {
        (name.split("_")[0], match)
        for name, splits in sources.items()
        for part, ids in splits.items()
        for match in ids
        if source in (None, name) and split in (None, part)
    }
    places = sorted({root / name for name, _ in wanted}) if root and root == path.resolve() else [path]
    records = []
    for place in places:
        folder = place.resolve().relative_to(root).parts[0] if root else ""
        ids = {match for name, match in wanted if name == folder} if split or source else None
        records += [
            _labelled("guardian" if folder == "feeds" else folder, record)
            for record in _read(place, ids)
            if ids is None or record.source_id in ids
        ]
    if not records:
        raise MatchdeskError(f"{path} holds no matches{f' of the {split} split' if split else ''}.")
    return records


def _read(place: Path, ids: set[str] | None) -> Iterator[Record]:
    if (place / "matches.json").is_file() and (place / "raw_data").is_dir():
        yield from read_sportsmole(place)
        return
    for file in [place] if place.is_file() else sorted(p for p in place.iterdir() if p.suffix.lower() in _SUFFIXES):
        if ids is None or file.suffix != ".gz" or file.name.split(".")[0] in ids:
            yield from read_file(file)


def _labelled(source: str, record: Record) -> Record:
    """Sources without gold events are scored against the project's model-labelled ones, where it has them."""
    if record.reference.events is not None or (score := labelled_result(source, record)) is None:
        return record
    return replace(record, reference=replace(record.reference, events=labelled_events(source, record), score=score))
