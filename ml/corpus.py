"""A corpus: a folder of sources with a `splits.json`. docs/data.md gives the layout."""

import json
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from core.errors import MatchdeskError
from core.readers.files import read_file
from core.readers.sportssum import LIVE_FILE
from core.reference import Record, Reference

Splits = dict[str, list[str]]
SPLITS = ("train", "valid", "test")
SPLITS_FILE = "splits.json"
FILES = {"ucl": "ucl/commentary_new.csv", "goal": "goal/goal.json"}
_NAMED_BY_FILE = ("espn", "caption")  # a match is `<id>.json.gz`
_SUFFIXES = (".json", ".jsonl", ".gz", ".csv", ".tsv", ".txt")


def corpus_root(path: Path) -> Path | None:
    """A match lies at most three deep, as `sportsmole/raw_data/<file>` does."""
    return next((f for f in (path.resolve(), *path.resolve().parents[:3]) if (f / SPLITS_FILE).is_file()), None)


def split_ids(root: Path) -> dict[str, Splits]:
    path = root / SPLITS_FILE
    if not path.is_file():
        raise MatchdeskError(f"{root} has no {SPLITS_FILE}. See docs/data.md for the layout of a corpus.")
    try:
        sources = TypeAdapter(dict[str, dict[str, list[str | int]]]).validate_json(path.read_bytes())
    except (OSError, ValidationError) as error:
        raise MatchdeskError(f"{path} cannot be read as each source's train, valid and test ids.") from error
    return {source: {split: list(map(str, ids)) for split, ids in splits.items()} for source, splits in sources.items()}


def source_folder(root: Path, source: str) -> Path:
    """What follows an underscore names a part of a source: `espn_no_report` lies in `espn`."""
    return root / source.split("_")[0]


def load_split(
    root: Path, source: str, split: str, limit: int | None = None, only: Collection[str] | None = None
) -> list[Record]:
    ids = [name for name in split_ids(root).get(source, {}).get(split, []) if only is None or name in only][:limit]
    if not ids:
        return []
    if (folder := source_folder(root, source)).name in _NAMED_BY_FILE:
        return [replace(r, source_id=name) for name in ids for r in read_file(folder / f"{name}.json.gz")]
    if source in FILES:
        return [record for record in _read_once(root / FILES[source]) if record.source_id in ids]
    return list(read_matches(source_folder(root, source), set(ids)))


_read_once = cache(read_file)


def read_matches(place: Path, ids: Collection[str] | None = None) -> Iterator[Record]:
    """The matches of a file, a source's folder or a whole corpus, in any language. Each has a `source_id`."""
    if (place / SPLITS_FILE).is_file():
        folders = sorted({source_folder(place, source) for source in split_ids(place)} - {place})
        records = (record for folder in folders if folder.is_dir() for record in read_matches(folder, ids))
    elif (place / "matches.json").is_file() and (place / "raw_data").is_dir():
        records = (record for record in read_sportsmole(place))
    else:
        records = (record for file in _files(place, ids) for record in _read_named(file))
    for record in records:
        if ids is None or (record.source_id or record.match.id) in ids:
            yield replace(record, source_id=record.source_id or record.match.id)


def _read_named(file: Path) -> list[Record]:
    name = file.name.removesuffix(".json.gz") if file.parent.name in _NAMED_BY_FILE else ""
    return [replace(record, source_id=record.source_id or name) for record in read_file(file, any_language=True)]


def _files(place: Path, ids: Collection[str] | None) -> list[Path]:
    if not place.is_dir() or (place / LIVE_FILE).is_file():
        return [place]
    files = []
    for path in sorted(p for p in place.iterdir() if not p.name.startswith(".")):
        # What is named after its match can be passed over unread.
        if (path / LIVE_FILE).is_file():
            files += [path] * (ids is None or path.name in ids)
        elif path.is_file() and path.suffix.lower() in _SUFFIXES:
            number = path.name.removesuffix(".json.gz")
            files += [path] * (ids is None or number in ids or place.name not in _NAMED_BY_FILE or number == path.name)
    return files


def read_sportsmole(folder: Path) -> Iterator[Record]:
    for number, facts in json.loads((folder / "matches.json").read_text(encoding="utf-8")).items():
        (record,) = read_file(folder / "raw_data" / f"match_{number}_comm.csv", facts["home"], facts["away"])
        report = (folder / "reference_summaries" / f"match_{number}_report.txt").read_text(encoding="utf-8")
        yield replace(record, reference=Reference(None, tuple(facts["score"]), report), source_id=number)
