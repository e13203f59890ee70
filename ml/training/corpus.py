"""The training and evaluation corpus: a folder of sources with a `splits.json`."""

import csv
import gzip
import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from core.clock import parse_minute
from core.errors import MatchdeskError
from core.match import Match, make_comments
from core.readers.espn import read_espn
from core.readers.goal import read_goal
from core.readers.ucl import read_ucl
from core.reference import Record, Reference


def load_split(root: Path, source: str, split: str) -> list[Record]:
    if not (root / "splits.json").is_file():
        raise MatchdeskError(f"{root} has no splits.json. See docs/training.md for the layout of a corpus.")
    ids = [str(i) for i in json.loads((root / "splits.json").read_text())[source][split]]
    if source.startswith("espn"):
        return [read_espn(json.load(gzip.open(root / "espn" / f"{i}.json.gz"))) for i in ids]
    if source == "ucl":
        found = read_ucl(list(csv.DictReader((root / "ucl/commentary_new.csv").open())))
    elif source == "goal":
        found = [read_goal(g) for g in json.loads((root / "goal/goal.json").read_text())]
    else:
        found = list(_sportsmole(root / "sportsmole"))
    return [replace(r, match=replace(r.match, id=f"{source}:{r.source_id}")) for r in found if r.source_id in ids]


def _sportsmole(folder: Path) -> Iterator[Record]:
    for number, facts in json.loads((folder / "matches.json").read_text()).items():
        rows = csv.DictReader((folder / f"raw_data/match_{number}_comm.csv").open())
        comments = make_comments((parse_minute(row["time"]), row["text"]) for row in rows)
        report = (folder / f"reference_summaries/match_{number}_report.txt").read_text()
        yield Record(
            Match("", facts["home"], facts["away"], comments), Reference(None, tuple(facts["score"]), report), number
        )
