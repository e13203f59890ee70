"""Which JSON format a text is in."""

import io
import re
from collections.abc import Iterator
from typing import Any

from pydantic_core import from_json

from core.errors import MatchdeskError
from core.limits import MAX_JSON_DEPTH, MAX_JSON_MARKS, MAX_MATCHES, check_limit
from core.readers.caption import read_caption
from core.readers.espn import read_espn
from core.readers.goal import read_goal
from core.readers.guardian import read_guardian
from core.readers.match_file import is_match_file, read_match_file
from core.readers.soccer import read_soccer
from core.readers.sportssum import read_k_sportssum, read_sportssum
from core.reference import Record

# Parsing takes memory by the value. The densest real JSON, SOCCER's states with no prose, has 6 characters a mark.
_CHARACTERS_A_MARK, _FEW_MARKS = 5, 500_000
_OPENING = re.compile(r'\s*(?:(?://|#).*\n\s*)?(?:\{|\[\s*(?:[\[{"\]]|\Z|[\d.]+\s*,))')


def is_json(text: str) -> bool:
    """A live blog may open with a bracket too: `[23'] …`."""
    return bool(_OPENING.match(text))


def _parse(text: str, line: int | None = None) -> Any:
    try:
        return from_json(text)
    except ValueError as error:
        cause = str(error).replace("at line 1 ", f"at line {line or 1} ")
        if cause.startswith("trailing characters") and line is None:
            check_limit(text.count("\n"), 2 * MAX_MATCHES, "lines of JSON Lines")
            return [_parse(row.rstrip(), number) for number, row in enumerate(io.StringIO(text), 1) if row.strip()]
        if cause.startswith("recursion limit"):
            raise MatchdeskError(f"over the limit of {MAX_JSON_DEPTH} levels of nesting.") from error
        raise MatchdeskError(
            f"the JSON is {'cut off' if cause.startswith('EOF') else 'not valid'} ({cause})."
        ) from error


def _items(document: Any) -> Iterator[tuple[str, Any]]:
    """Each match of a document, with the key that SOCCER files it under."""
    for item in document if isinstance(document, list) else [document]:
        if isinstance(item, dict) and item and all(key.isdecimal() and len(key) < 10 for key in item):
            yield from sorted(item.items(), key=lambda entry: int(entry[0]))
        else:
            yield "", item


def _read(item: Any, key: str, home: str | None, away: str | None) -> Record:
    if not isinstance(item, dict):
        raise MatchdeskError("this JSON is not match commentary: a match is an object with home, away and commentary.")
    kind = "match file"
    try:
        if "header" in item:
            kind = "ESPN summary"
            return read_espn(item)
        if "response" in item or "webTitle" in item or "blocks" in item:
            kind = "Guardian reply"
            return read_guardian(item, home, away)
        if "annotations" in item and "lineup" in item:
            kind = "SoccerNet-Caption match"
            return read_caption(item)
        if "guest" in item:
            kind = "GOAL match" if "data" in item else "SOCCER match"
            return read_goal(item) if "data" in item else read_soccer(item, key)
        if isinstance(item.get("result"), dict) and "data" in item["result"]:
            kind = "SportsSum commentary"
            return read_sportssum(item)
        if "home" not in item and isinstance(rows := item.get("commentary"), list) and list in map(type, rows[:1]):
            kind = "K-SportsSum match"
            return read_k_sportssum(item)
        if is_match_file(item):
            return read_match_file(item, home, away)
    except KeyError as error:
        raise MatchdeskError(f"this {kind} lacks the field {error}.") from error
    except (AttributeError, IndexError, OverflowError, TypeError, ValueError) as error:
        raise MatchdeskError(f"this {kind} has a field of the wrong type or shape.") from error
    if "leagues" in item and "events" in item:
        raise MatchdeskError("this is an ESPN scoreboard, which has no commentary. Open the summary of one match.")
    found = ", ".join(key[:30] for key in list(item)[:8]) or "none"
    raise MatchdeskError(f"this JSON is not match commentary: it needs home, away and commentary (keys: {found}).")


def read_json(text: str, home: str | None, away: str | None) -> list[Record]:
    allowed = min(MAX_JSON_MARKS, max(_FEW_MARKS, len(text) // _CHARACTERS_A_MARK))
    check_limit(sum(map(text.count, ",[{")), allowed, "commas and brackets in JSON of this size")
    items = []
    for entry in _items(_parse(text)):
        items.append(entry)
        check_limit(len(items), MAX_MATCHES, "matches in a file")
    records = []
    for number, (key, item) in enumerate(items, 1):
        try:
            records.append(_read(item, key, home, away))
        except MatchdeskError as error:
            if len(items) == 1:
                raise
            raise type(error)(f"match {number}: {error}") from error
    return records
