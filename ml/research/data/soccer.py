"""Prepares matches as the SOCCER paper did, and writes them in its format."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from core.errors import MatchdeskError
from core.match import SIDES, Comment
from core.names.sheets import team_sheets
from core.readers.soccer import in_time_order
from core.reference import Record
from ml.corpus import SPLITS, Splits, corpus_matches, corpus_root, official_splits
from ml.labels.withholding import without_scorelines
from ml.research.data.exposure import is_among, shipped_marks
from ml.research.data.records import PREPARED, find_records, load_data
from ml.research.data.splits import add_splits, check_unsplit, make_splits, save

_KEYS = {"home": "home", "away": "guest"}
_LISTS = ("goal", "assist", "yellow_card", "red_card", "swap")


def stamps(comments: Sequence[Comment]) -> list[str]:
    """Each comment's minute, or START, BREAK or END. Any other comment without a minute joins the one before it."""
    timed = [(number, comment.minute) for number, comment in enumerate(comments) if comment.minute]
    found = ["START"] * (timed[0][0] if timed else len(comments))
    for (number, minute), (following, later) in zip(timed, timed[1:], strict=False):
        at_half_time = minute.base <= 45 < later.base or minute.base == later.base == 45 and later < minute
        found += [str(minute)] + ["BREAK" if at_half_time else str(minute)] * (following - number - 1)
    found += [str(timed[-1][1])] if timed else []
    return found + ["END"] * (len(comments) - len(found))


def soccer_json(record: Record) -> dict[str, Any]:
    match, reference = without_scorelines(record.match), record.reference
    stamp_of = dict(zip((comment.id for comment in match.comments), stamps(match.comments), strict=True))
    paragraphs: dict[str, list[str]] = {}
    for comment in match.comments:
        paragraphs.setdefault(stamp_of[comment.id], []).append(comment.text)
    game: dict[str, Any] = {"date": match.date, "comp_title": match.competition}
    for side, sheet in team_sheets(match).items():
        key = _KEYS[side]
        game[key] = match.team(side)
        game[f"{key}_lineup"], game[f"{key}_subs"] = ([["", n] for n in part] for part in (sheet.starters, sheet.bench))
    game["score"] = "{} - {}".format(*reference.score) if reference.score else None
    game["commentary"] = {stamp: "\n".join(texts) for stamp, texts in paragraphs.items()}
    if reference.events is not None:
        game["states"] = _states(record, stamp_of)
    return game | {"report": reference.report}


def _states(record: Record, stamp_of: dict[str, str]) -> dict[str, Any]:
    events = [
        (stamp_of.get(event.comment_id or "") or str(event.minute or "END"), event)
        for event in record.reference.events or ()
    ]
    states: dict[str, Any] = {}
    score = [0, 0]
    for stamp in in_time_order(dict.fromkeys([*stamp_of.values(), *(stamp for stamp, _ in events)])):
        state: dict[str, Any] = {key: {name: [] for name in _LISTS} for key in _KEYS.values()}
        for event in (event for at, event in events if at == stamp):
            listed = state[_KEYS[event.team]]
            if event.type == "substitution":
                listed["swap"].append([event.player, event.player_off or ""])
            elif event.type in listed:
                listed[event.type].append(event.player)
            score[SIDES.index(event.team) ^ event.own_goal] += event.type == "goal"
        states[stamp] = state | {"cumulative_score": list(score)}
    return states


def _split_already(data: Path) -> dict[str, str]:
    """By the match's own id: its split in its corpus, or in the name of its file."""
    root = corpus_root(data)
    official = official_splits(data) if root != data.resolve() else {}
    by_name = {one.match.id: official[one.source_id] for one in corpus_matches(data) if one.source_id in official}
    return by_name | {one.match.id: split for split in SPLITS[::-1] if root for one in find_records(data, split, None)}


def prepare(data: Path, root: Path, seed: int = 0) -> tuple[Splits, int]:
    """Adds the source `soccer` to a corpus. Returns its splits, and how many matches were left out.

    A match keeps the split that it has. With none, one that the shipped models learnt from goes into training.
    """
    path = root / PREPARED / "soccer.json"
    check_unsplit(root, PREPARED)
    if path.exists():
        raise MatchdeskError(f"{path} is already there. Choose another folder.")
    read = load_data(data)
    # By id, since a match given twice must not be in two splits.
    timed = {record.match.id: record for record in read if any(comment.minute for comment in record.match.comments)}
    if not timed:
        raise MatchdeskError("None of these matches has minutes, which SOCCER's format needs.")
    known = {match: "train" for match, record in timed.items() if is_among(record.match, shipped_marks())}
    known |= _split_already(data)
    numbered = {str(number): match for number, match in enumerate(sorted(timed))}
    splits = make_splits(numbered, seed, {number: known[match] for number, match in numbered.items() if match in known})
    games = {number: soccer_json(timed[match]) for number, match in numbered.items()}
    save(path, json.dumps(games, ensure_ascii=False).encode())
    add_splits(root, {PREPARED: splits})
    return splits, len(read) - len(games)
