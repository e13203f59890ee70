"""The public corpora: where each is, whose text it is, and what of a match is hashed."""

import csv
import gzip
import hashlib
import io
import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from core.errors import MatchdeskError
from core.readers.decoding import decode
from ml.corpus import FILES
from resources import ROOT

CORPORA = ROOT / "corpora"
# From a downloaded file and the ids wanted of it: what to save, and the content to hash for each id.
Unpack = Callable[[bytes, Collection[str]], tuple[bytes, dict[str, Any]]]


@dataclass(frozen=True)
class File:
    remote: str  # in the repository
    local: str  # in the corpus
    ids: tuple[str, ...]
    unpack: Unpack


@dataclass(frozen=True)
class Source:
    repository: str
    commit: str
    owner: str  # whose text it is
    files: Callable[[tuple[str, ...]], Iterator[File]]


def digest(content: Any) -> str:
    """Of the words alone, so that neither the layout of a file nor its line endings matter."""
    text = json.dumps(content, sort_keys=True).replace("\\r", "").replace("\\n", "")
    return hashlib.sha256("".join(text.split()).encode()).hexdigest()[:32]


def _goal(data: bytes, ids: Collection[str]) -> tuple[bytes, dict[str, Any]]:
    games = [game for game in json.loads(data) if str(game["id"]) in ids]
    content = {str(g["id"]): [g["home"], g["guest"], g["data"]["commentary"], g["data"]["news"]] for g in games}
    return json.dumps(games, indent=1).encode(), content


def _ucl(data: bytes, ids: Collection[str]) -> tuple[bytes, dict[str, Any]]:
    reader, out = csv.DictReader(io.StringIO(decode(data), newline="")), io.StringIO()
    writer = csv.DictWriter(out, reader.fieldnames or [])
    writer.writeheader()
    content = defaultdict(list)
    for row in reader:
        if (match := row["link"].rsplit("/", 1)[-1]) in ids:
            writer.writerow(row)
            columns = "time comment event event_player event_team home_team away_team full_time_score".split()
            content[match].append([row[column] for column in columns])
    return out.getvalue().encode(), content


def _text(data: bytes, ids: Collection[str]) -> tuple[bytes, dict[str, Any]]:
    return decode(data).encode(), dict.fromkeys(ids, decode(data))


def _espn(data: bytes, ids: Collection[str]) -> tuple[bytes, dict[str, Any]]:
    reply = json.loads(gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data)
    lines = [[line.get("time", {}).get("displayValue"), line.get("text")] for line in reply["commentary"]]
    events = [[key["type"]["text"], key.get("clock", {}).get("displayValue")] for key in reply.get("keyEvents") or ()]
    content = [lines, events, reply.get("article", {}).get("story")]
    return gzip.compress(json.dumps(reply).encode(), 6, mtime=0), dict.fromkeys(ids, content)


def _caption(data: bytes, ids: Collection[str]) -> tuple[bytes, dict[str, Any]]:
    game = json.loads(gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data)
    lines = [[row["gameTime"], row["description"]] for row in game["annotations"]]
    players = [player for side in ("home", "away") for player in game["lineup"][side]["players"]]
    facts = [[player["name"], fact["type"], fact["time"]] for player in players for fact in player.get("facts", ())]
    return gzip.compress(json.dumps(game).encode(), 6, mtime=0), dict.fromkeys(ids, [lines, facts])


def _caption_files(ids: tuple[str, ...]) -> Iterator[File]:
    """An id is the match's folder in plain letters, so the folder itself, with its league and season, is looked up."""
    folders = json.loads((CORPORA / "caption.json").read_text(encoding="utf-8"))
    for match in ids:
        remote = f"Unanonymize/MatchTime/dataset/SN-Caption/train/{quote(folders[match])}/Labels-caption.json"
        yield File(remote, f"caption/{match}.json.gz", (match,), _caption)


def _sportsmole_files(ids: tuple[str, ...]) -> Iterator[File]:
    """Its commentaries and reports are hashed apart, each under its path."""
    return (File(f"football/data/{path}", f"sportsmole/{path}", (path,), _text) for path in ids)


SOURCES = {
    "ucl": Source(
        "avisionary/commentary_analysis",
        "3054ceaea732a38167837e7dedd01f7af22e7707",
        "goal.com",
        lambda ids: iter([File("data/commentary_new.csv", FILES["ucl"], ids, _ucl)]),
    ),
    "goal": Source(
        "krystalan/goal",
        "4efff2ac66ffda6c9ff881baacc00c5b20ffafaf",
        "goal.com",
        lambda ids: iter([File("data/goal.json", FILES["goal"], ids, _goal)]),
    ),
    "sportsmole": Source(
        "theanirudhvyas/Sports-Commentary-Summarization",
        "3829ca437a4fc2b83d1cc8f5dd17c099d74e647c",
        "Sports Mole",
        _sportsmole_files,
    ),
    "espn": Source(
        "kylesultana-spunt/wc26-dashboard",
        "18cdee868ee78e7000d8622bedef3e755799fd09",
        "ESPN and its suppliers",
        lambda ids: (File(f"data/raw/{match}.json", f"espn/{match}.json.gz", (match,), _espn) for match in ids),
    ),
    "caption": Source(
        "AI-explorer-123/AI4Soccer",
        "d99a57fbf58beea0305c0eda63dbb8a832ca1821",
        "Flashscore, in SoccerNet-Caption (Mkhallati et al. 2023)",
        _caption_files,
    ),
}


def choose_sources(name: str) -> list[str]:
    if name != "all" and name not in SOURCES:
        raise MatchdeskError(
            f"{name} cannot be fetched. Choose from {', '.join(SOURCES)} or all; docs/data.md says how to add others."
        )
    return list(SOURCES) if name == "all" else [name]


def credit(name: str) -> str:
    source = SOURCES[name]
    return (
        f"{name}: text by {source.owner}, collected in https://github.com/{source.repository} "
        f"(commit {source.commit}). It stays its publisher's; Matchdesk gives you no right to republish it."
    )
