"""The Champions League CSV: many matches, newest comment first, with gold events."""

import re
from collections import defaultdict

from core.clock import parse_minute
from core.match import Comment, Match, Side, make_comments
from core.readers.dates import iso_date
from core.reference import GoldEvent, Record, Reference
from core.text import words

Row = dict[str, str]
_TYPES = {"penalty_goal": "goal", "own_goal": "goal", "penalty_miss": "missed_penalty"}


def read_ucl(rows: list[Row]) -> list[Record]:
    matches: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        if row["comment"].strip():
            matches[row["link"].rsplit("/", 1)[-1]].append(row)
    return [_record(source_id, newest_first[::-1]) for source_id, newest_first in matches.items()]


def _record(source_id: str, rows: list[Row]) -> Record:
    comments = make_comments((parse_minute(row["time"]), row["comment"]) for row in rows)
    first = rows[0]
    date = iso_date(first["date"], month_first=True) or iso_date(first["date"])
    match = Match("", first["home_team"], first["away_team"], comments, date=date)
    events = tuple(
        _gold(row, comment)
        for row, comment in zip(rows, comments, strict=True)
        if _kind(row) not in ("", "penalty_save")
    )
    score = re.search(r"(\d{1,2})\s*[-–]\s*(\d{1,2})", first["full_time_score"])
    return Record(match, Reference(events, (int(score[1]), int(score[2])) if score else None), source_id)


def _kind(row: Row) -> str:
    return "_".join(words(row["event"]))


def _gold(row: Row, comment: Comment) -> GoldEvent:
    kind = _kind(row)
    names = [
        (single or double).strip() for single, double in re.findall(r"'([^']*)'|\"([^\"]*)\"", row["event_player"])
    ]
    names += ["", ""]
    side: Side = "home" if words(row["event_team"]) == words(row["home_team"]) else "away"
    return GoldEvent(
        type=_TYPES.get(kind, kind),
        team=side,
        player=names[0],
        player_off=names[1] if kind == "substitution" else None,
        minute=comment.minute,
        comment_id=comment.id,
        own_goal=kind == "own_goal",
        penalty=kind == "penalty_goal",
    )
