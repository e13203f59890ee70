"""A corpus: a folder of sources with a `splits.json`. docs/training.md gives the layout."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from core.errors import MatchdeskError
from core.readers.files import read_file
from core.reference import Record, Reference

SPLITS = ("train", "valid", "test")
_FILES = {"ucl": "ucl/commentary_new.csv", "goal": "goal/goal.json"}


def corpus_root(path: Path) -> Path | None:
    return next((f for f in (path.resolve(), *path.resolve().parents[:2]) if (f / "splits.json").is_file()), None)


def split_ids(root: Path) -> dict[str, dict[str, list[str]]]:
    if not (root / "splits.json").is_file():
        raise MatchdeskError(f"{root} has no splits.json. See docs/training.md for the layout of a corpus.")
    sources = json.loads((root / "splits.json").read_text(encoding="utf-8"))
    return {source: {split: list(map(str, ids)) for split, ids in splits.items()} for source, splits in sources.items()}


def load_split(root: Path, source: str, split: str, limit: int | None = None) -> list[Record]:
    ids = split_ids(root).get(source, {}).get(split, [])[:limit]
    if source.startswith("espn"):
        return [record for number in ids for record in read_file(root / "espn" / f"{number}.json.gz")]
    if source == "sportsmole":
        return [record for record in read_sportsmole(root / source) if record.source_id in ids] if ids else []
    return [record for record in _read_once(root / _FILES[source]) if record.source_id in ids] if ids else []


_read_once = cache(read_file)


def read_sportsmole(folder: Path) -> Iterator[Record]:
    for number, facts in json.loads((folder / "matches.json").read_text(encoding="utf-8")).items():
        (record,) = read_file(folder / "raw_data" / f"match_{number}_comm.csv", facts["home"], facts["away"])
        report = (folder / "reference_summaries" / f"match_{number}_report.txt").read_text(encoding="utf-8")
        yield replace(record, reference=Reference(None, tuple(facts["score"]), report), source_id=number)
