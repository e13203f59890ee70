"""The Chinese corpora SportsSum, SportsSum2.0 and K-SportsSum. None of them has a field for the teams."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from core.clock import Minute, minute_of_half, parse_minute
from core.errors import MatchdeskError
from core.limits import MAX_COMMENTS, check_limit
from core.match import Match, make_comments
from core.readers.decoding import clean, file_text
from core.readers.order import is_newest_first
from core.reference import Record, Reference

Json = dict[str, Any]
Line = tuple[Minute | None, str, str]  # with the score at the time
LIVE_FILE = "live.json"


def read_sportssum(live: Json) -> Record:
    rows = live["result"]["data"]
    check_limit(len(rows), MAX_COMMENTS, "comments in a match")
    lines = [(_minute(row), row.get("m") or "", _score(row)) for row in rows]
    if rows and not any(minute for minute, _, _ in lines):
        keys = list(dict.fromkeys(key[:30] for row in rows for key in row))
        raise MatchdeskError(
            "no time can be read from this SportsSum commentary: it needs q, the half, and st, the seconds into it "
            f"(keys: {', '.join(keys[:20]) or 'none'})."
        )
    return _record(lines, None)


def read_k_sportssum(game: Json) -> Record:
    check_limit(len(game["commentary"]), MAX_COMMENTS, "comments in a match")
    rows = ([*row, ""] for row in game["commentary"])
    lines = [(parse_minute(str(time)[:40]), text or "", str(score)) for time, text, score, *_ in rows]
    return _record(lines, (game.get("news") or "").strip())


def with_report(record: Record, folder: Path) -> Record:
    """A game's report lies beside its commentary. SportsSum2.0 names its cleaned one after the folder."""
    path = next((p for p in (folder / f"{folder.name}.txt", folder / "news.txt") if p.is_file()), None)
    try:
        report = clean(file_text(path)).strip() if path else None
    except MatchdeskError as error:
        raise MatchdeskError(f"its report {path}: {error}") from error
    reference = replace(record.reference, report=record.reference.report or report or None)
    return replace(record, reference=reference, source_id=folder.name)


def _minute(row: Json) -> Minute | None:
    half, seconds = _whole(row.get("q")), _whole(row.get("st"))
    return minute_of_half(half, seconds) if half and half <= 2 and seconds is not None else None


def _whole(value: object) -> int | None:
    """`2`, `"2"` or `2.0`."""
    found = re.fullmatch(r"(\d{1,4})(?:\.\d+)?", str(value))
    return int(found[1]) if found else None


def _score(row: Json) -> str:
    tally = row.get("s") or {}
    return f"{_whole(tally.get('s1'))}-{_whole(tally.get('s2'))}" if isinstance(tally, dict) else ""


def _record(lines: list[Line], report: str | None) -> Record:
    comments = make_comments((minute, text) for minute, text, _ in lines)
    latest_first = lines if is_newest_first(comments) else lines[::-1]
    scores = (re.fullmatch(r"\s*(\d{1,2})\s*[-–:：比]\s*(\d{1,2})\s*", score) for _, _, score in latest_first)
    final = next(((int(found[1]), int(found[2])) for found in scores if found), None)
    return Record(Match("", "", "", comments), Reference(score=final, report=report or None))
