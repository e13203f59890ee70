"""A corpus: a folder of sources with a `splits.json`. docs/data.md gives the layout."""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from core.errors import MatchdeskError
from core.readers.decoding import clean, file_text
from core.readers.files import read_file
from core.readers.sportssum import LIVE_FILE
from core.reference import Record, Reference

Splits = dict[str, list[str]]
SPLITS = ("train", "valid", "test")
SPLITS_FILE = "splits.json"
FILES = {"ucl": "ucl/commentary_new.csv", "goal": "goal/goal.json"}
_NAMED_BY_FILE = ("espn", "caption")  # a match is `<id>.json.gz`
_SUFFIXES = (".json", ".jsonl", ".gz", ".csv", ".tsv", ".txt", ".xlsx", ".docx", ".html", ".htm", ".md")
_SPLIT_NAMES = {"train": "train|training", "valid": "val|valid|validation|dev", "test": "test|testing"}


def corpus_root(path: Path) -> Path | None:
    """A match lies at most three deep, as `sportsmole/raw_data/<file>` does."""
    return next((f for f in (path.resolve(), *path.resolve().parents[:3]) if (f / SPLITS_FILE).is_file()), None)


def split_ids(root: Path) -> dict[str, Splits]:
    path = root / SPLITS_FILE
    if not path.is_file():
        raise MatchdeskError(f"{root} has no {SPLITS_FILE}. See docs/data.md for the layout of a corpus.")
    try:
        sources = TypeAdapter(dict[str, dict[str, list[str | int]]]).validate_json(clean(file_text(path)))
    except (MatchdeskError, ValidationError) as error:
        cause = error.errors()[0]["msg"] if isinstance(error, ValidationError) else str(error).rstrip(".")
        raise MatchdeskError(f"{path} cannot be read as each source's train, valid and test ids ({cause}).") from error
    return {source: _checked(splits, f"{path}: {source}") for source, splits in sources.items()}


def _checked(written: dict[str, list[str | int]], where: str) -> Splits:
    splits: Splits = {}
    for name, ids in written.items():
        if not (split := split_named(Path(name))):
            raise MatchdeskError(f"{where} has a split named {name}. They are train, valid and test.")
        splits.setdefault(split, []).extend(map(str, ids))
    for one, other in combinations(splits, 2):
        if both := set(splits[one]) & set(splits[other]):
            raise MatchdeskError(f"{where} has the match {min(both)} in both {one} and {other}.")
    return splits


def source_folder(root: Path, source: str) -> Path:
    """With no folder of its own, what follows an underscore names a part: `espn_no_report` lies in `espn`."""
    return root / (source if (root / source).is_dir() else source.split("_")[0])


def load_split(
    root: Path, source: str, split: str, limit: int | None = None, only: Collection[str] | None = None
) -> list[Record]:
    ids = [name for name in split_ids(root).get(source, {}).get(split, []) if only is None or name in only][:limit]
    if not ids:
        return []
    if source in FILES and (root / FILES[source]).is_file():
        return [record for record in _read_once(root / FILES[source]) if record.source_id in ids]
    found = {record.source_id: record for record in corpus_matches(source_folder(root, source), set(ids))}
    say_if_missing(ids, found, source_folder(root, source))
    return [found[name] for name in ids if name in found]


_read_once = cache(read_file)


def corpus_matches(place: Path, ids: Collection[str] | None = None) -> Iterator[Record]:
    """The matches of a file, a source's folder or a whole corpus, in any language. Each has a `source_id`."""
    if (place / SPLITS_FILE).is_file():
        folders = sorted({source_folder(place, source) for source in split_ids(place)} - {place})
        yield from (record for folder in folders if folder.is_dir() for record in corpus_matches(folder, ids))
    elif (place / "matches.json").is_file() and (place / "raw_data").is_dir():
        yield from (record for record in read_sportsmole(place) if ids is None or record.source_id in ids)
    else:
        yield from (record for _, record in _filed(place, ids))


def split_named(path: Path) -> str | None:
    """Corpora are published as `train.json`, `val_data.json` or a folder `test`."""
    name = path.name.partition(".")[0].lower()
    form = r"(?:[a-z0-9]+[_-])?(?:{})(?:[_-](?:data|set|split|games|matches))?"
    return next((split for split, names in _SPLIT_NAMES.items() if re.fullmatch(form.format(names), name)), None)


def official_splits(place: Path) -> dict[str, str]:
    """By id, the split of each match whose file or folder is named after one."""
    parts = ((record.source_id, name.parts or [place.name]) for name, record in _filed(place, None))
    return {match: split for match, names in parts if (split := split_named(Path(names[0])))}


def _filed(place: Path, ids: Collection[str] | None) -> list[tuple[Path, Record]]:
    """With each match's file, from `place`. Where files use one id for different matches, ids begin with the file."""
    if not place.is_dir() or (place / LIVE_FILE).is_file():
        found = [(Path(), record) for record in _read_named(place)]
    else:
        found = [(file.relative_to(place), record) for file in _files(place, ids) for record in _read_or_skip(file)]
    owners = defaultdict(set)
    for file, record in found:
        owners[record.source_id].add((file, record.match.id))
    clashing = {name for name, held in owners.items() if all(len(set(part)) > 1 for part in zip(*held, strict=True))}
    if ambiguous := clashing & set(ids or ()):
        raise MatchdeskError(
            f"Several files in {place} have a match {min(ambiguous)}, so {SPLITS_FILE} cannot say which it means. "
            f"Remove that source's entry, and run: matchdesk data split {place}"
        )
    named = [(f, replace(r, source_id=f"{f.as_posix()}:{r.source_id}") if clashing else r) for f, r in found]
    return _each_once([(file, record) for file, record in named if ids is None or record.source_id in ids], place)


def _each_once(filed: list[tuple[Path, Record]], place: Path) -> list[tuple[Path, Record]]:
    """A match given twice would be scored twice, or be both learnt and tested."""
    first: dict[str, tuple[Path, Record]] = {}
    for file, record in filed:
        first.setdefault(record.match.id, (file, record))
    if repeats := len(filed) - len(first):
        _say_once(f"Left out {repeats} matches that {place} has more than once.")
    return list(first.values())


def say_if_missing(ids: Collection[str], found: Collection[str], place: Path) -> None:
    if missing := sorted(set(ids) - set(found)):
        _say_once(
            f"{place} lacks {len(missing)} of the matches in {SPLITS_FILE}, such as {missing[0]}. "
            "A match with no id of its own gets a new one when its file is edited."
        )


def _read_named(file: Path) -> list[Record]:
    name = file.name.removesuffix(".json.gz") if _is_named_by_id(file) else ""
    records = read_file(file, any_language=True)
    return [replace(record, source_id=name or record.source_id or record.match.id) for record in records]


def _is_named_by_id(file: Path) -> bool:
    return file.parent.name in _NAMED_BY_FILE and file.name.endswith(".json.gz")


def _read_or_skip(file: Path) -> list[Record]:
    try:
        return _read_named(file)
    except MatchdeskError as error:
        _say_once(f"Skipped {error}")
        return []


@cache
def _say_once(message: str) -> None:
    print("".join(filter(str.isprintable, message)), file=sys.stderr)


def _files(place: Path, ids: Collection[str] | None) -> list[Path]:
    files = []
    for path in sorted(p for p in place.iterdir() if not p.name.startswith(".")):
        if (path / LIVE_FILE).is_file():
            files += [path] * _may_be_wanted(path.name, ids)
        elif path.is_dir() and split_named(path):
            files += _files(path, ids)
        elif path.is_file() and path.suffix.lower() in _SUFFIXES:
            files += [path] * (not _is_named_by_id(path) or _may_be_wanted(path.name.removesuffix(".json.gz"), ids))
        elif path.is_dir():
            _say_once(f"Skipped the folder {path}: only those named train, val or test are read.")
    return files


def _may_be_wanted(name: str, ids: Collection[str] | None) -> bool:
    """What is named after its match can be passed over unread, unless the ids are those of files that clash."""
    return ids is None or name in ids or any(":" in wanted for wanted in ids)


def read_sportsmole(folder: Path) -> Iterator[Record]:
    for number, facts in json.loads((folder / "matches.json").read_text(encoding="utf-8")).items():
        (record,) = read_file(folder / "raw_data" / f"match_{number}_comm.csv", facts["home"], facts["away"])
        report = (folder / "reference_summaries" / f"match_{number}_report.txt").read_text(encoding="utf-8")
        yield replace(record, reference=Reference(None, tuple(facts["score"]), report), source_id=number)
