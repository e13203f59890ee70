"""Other people's outputs: reports and states, from a file or from a function."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, NonNegativeInt, ValidationError
from pydantic_core import from_json

from core.clock import parse_minute
from core.errors import MatchdeskError
from core.match import Match, Side
from core.readers.decoding import clean, file_text, unfenced
from core.reference import Record
from core.report.article import Article, Sentence
from core.tracking.state import Event, EventType, State
from ml.research.baselines.tracking import state_from


class _Report(BaseModel):
    text: str


class _Event(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    type: EventType
    team: Side
    player: str | None = None
    player_off: str | None = None
    minute: str | None = None
    comment: NonNegativeInt | None = None
    own_goal: bool | None = None
    second_yellow: bool | None = None


class _State(BaseModel):
    events: list[_Event]
    score: tuple[NonNegativeInt, NonNegativeInt] | None = None


def _cause(error: ValidationError) -> str:
    first = error.errors()[0]
    place = ".".join(map(str, first["loc"]))
    return f"{place}: {first['msg']}" if place else "it is not a JSON object"


def as_article(output: Any) -> Article:
    """From a text, or from anything with a `text`, such as a line of `write --json`."""
    try:
        text = output if isinstance(output, str) else _Report.model_validate(output).text
    except ValidationError as error:
        raise MatchdeskError(f"this is not a report ({_cause(error)}).") from error
    lines = filter(str.strip, text.splitlines())
    return Article("", tuple(Sentence(str(n), line.strip(), "edited", paragraph=n) for n, line in enumerate(lines)))


def as_state(output: Any, match: Match) -> State:
    """From the form of `track --json`. Only `events`, each with its `type` and `team`, must be there."""
    try:
        given = _State.model_validate(output)
    except ValidationError as error:
        raise MatchdeskError(f"this is not a state ({_cause(error)}).") from error
    events = []
    for number, one in enumerate(given.events):
        if one.comment is not None and one.comment >= len(match.comments):
            raise MatchdeskError(f"there is no comment {one.comment}: they count from 0 to {len(match.comments) - 1}.")
        comment = None if one.comment is None else match.comments[one.comment]
        minute = parse_minute(one.minute or "") or (comment.minute if comment else None)
        events.append(
            Event(
                str(number), one.type, one.team, one.player, comment.id if comment else None, minute, one.player_off,
                own_goal=bool(one.own_goal), second_yellow=bool(one.second_yellow),
            )
        )  # fmt: skip
    return state_from(match, events, given.score)


def _naming_key(rows: Sequence[Any], ids: set[str]) -> str:
    """`match`, or what people write for it."""
    keys = list(rows[0]) if rows and isinstance(rows[0], Mapping) else []
    usual = (key for key in keys if re.fullmatch(r"(?i)(?:match|game)(?:[ _-]?id)?", key))
    bare = (key for key in keys if key.lower() == "id" and _names_matches(rows, key, ids))
    return "match" if "match" in keys else next(chain(usual, bare), "match")


def _names_matches(rows: Sequence[Any], key: str, ids: set[str]) -> bool:
    """A bare `id` must hold these matches alone, or all of them among others without just counting the lines."""
    given = [str(row.get(key)) for row in rows if isinstance(row, Mapping)]
    counts_lines = any(given == [str(first + n) for n in range(len(given))] for first in (0, 1))
    return ids.issuperset(given) or (ids.issubset(given) and not counts_lines)


def read_predictions(path: Path, listed: Sequence[Record], scored: Sequence[Record]) -> list[Any]:
    """One for each of `scored`. The lines are for those or for `listed`, in order, or else name their matches."""
    rows = []
    try:
        lines = unfenced(clean(file_text(path))).split("\n")
    except MatchdeskError as error:
        raise MatchdeskError(f"{path}: {error}") from error
    for number, line in enumerate(lines, 1):
        try:
            rows += [from_json(line)] if line.strip() else []
        except ValueError as error:
            raise MatchdeskError(f"{path}, line {number}: this is not JSON. The file has one object a line.") from error
    ids = [record.source_id for record in scored]
    key = _naming_key(rows, {record.source_id for record in listed})
    named = [row for row in rows if isinstance(row, Mapping) and key in row]
    names = [str(row[key]) for row in named]
    if names and names not in (ids, [record.source_id for record in listed]):
        if missing := [match for match in ids if match not in names]:
            raise MatchdeskError(f"{path} has no line for the match {missing[0]}.")
        if unclear := [match for match in ids if max(ids.count(match), names.count(match)) > 1]:
            raise MatchdeskError(
                f"{path}: more than one match or line is named {unclear[0]}. Score one source at a time, or give the "
                "lines in the order of `matchdesk data list`."
            )
        return [named[names.index(match)] for match in ids]
    if len(rows) == len(listed):
        wanted = set(map(id, scored))
        return [row for row, record in zip(rows, listed, strict=True) if id(record) in wanted]
    if len(rows) != len(scored):
        raise MatchdeskError(
            f"{path} has {len(rows)} lines, and there are {len(listed)} matches. `matchdesk data list` lists them."
        )
    return rows
