"""Matchdesk's own format."""

import re
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, NonNegativeInt, ValidationError

from core.errors import MatchdeskError
from core.limits import MAX_COMMENTS, MAX_SHEET_PLAYERS, check_limit
from core.match import SIDES, CalledOff, Match, Side, TeamSheet, make_comments
from core.names.sheets import bare_pair, turned
from core.readers.dates import noted_date
from core.readers.notes import Notes, note
from core.readers.sequence import minutes_from_texts, stamped, timed_lines
from core.reference import Record, Reference

# What other programs call each field, best first, without case or punctuation.
_OTHER_NAMES = {
    "home": "hometeam",
    "away": "awayteam",
    "commentary": "comments updates",
    "lineups": "teamsheets",
    "date": "matchdate",
    "competition": "league",
    "venue": "stadium ground",
    "text": "comment commentary description message body content",
    "minute": "min mins minutes matchminute matchtime clock time timestamp",
    "added": "addedtime stoppage stoppagetime injurytime extraminute",
    "half": "period",
    "starters": "starting startingxi xi lineup",
    "bench": "subs substitutes",
}


def _score(value: Any) -> Any:
    return value.replace("–", "-").replace(":", "-").split("-") if isinstance(value, str) else value


def _crowd(value: Any) -> Any:
    return "".join(value.replace(",", "").split()) or None if isinstance(value, str) else value


class _Fields(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)


class _Line(_Fields):
    text: str | None
    minute: str | None = None
    added: str | None = None
    half: str | None = None
    id: str | None = None


class _Sheet(_Fields):
    starters: list[str] | None = Field(None, max_length=MAX_SHEET_PLAYERS)
    bench: list[str] | None = Field(None, max_length=MAX_SHEET_PLAYERS)


class _MatchFile(_Fields):
    home: str = Field(min_length=1)
    away: str = Field(min_length=1)
    commentary: list[_Line] = Field(max_length=MAX_COMMENTS, fail_fast=True)
    lineups: dict[Side, _Sheet | None] | None = None
    aliases: dict[Side, list[str]] | None = None
    date: str | None = None
    competition: str | None = None
    venue: str | None = None
    attendance: Annotated[Annotated[int, Field(ge=0, lt=10_000_000)] | None, BeforeValidator(_crowd)] = None
    first_leg: Annotated[tuple[NonNegativeInt, NonNegativeInt] | None, BeforeValidator(_score)] = None
    called_off: Annotated[CalledOff | None, BeforeValidator(lambda value: value or None)] = None
    report: str | None = None
    invented: Any = None  # the demo matches say so


def _fits(field: str, value: Any) -> bool:
    """Another program's `league` or `subs` may be an object of its own, and is then not this field."""
    if field in ("starters", "bench"):
        return isinstance(value, list) and all(isinstance(name, str) for name in value)
    return field in ("commentary", "lineups", "aliases", "first_leg") or not isinstance(value, dict | list | bool)


def _renamed(data: Any, model: type[BaseModel], unknown: list[str]) -> Any:
    """An object with its keys as the model has them. Those that it has no use for are added to `unknown`."""
    if not isinstance(data, dict):
        return data
    known = {key: value for key, value in data.items() if key in model.model_fields}
    spelt = {re.sub("[^a-z]", "", key.lower()): key for key in data if key not in known}
    used = set(known)
    for field in model.model_fields.keys() - used if spelt else ():
        names = (field.replace("_", ""), *_OTHER_NAMES.get(field, "").split())
        if key := next((spelt[name] for name in names if name in spelt and _fits(field, data[spelt[name]])), None):
            known[field] = data[key]
            used.add(key)
    unknown += [key for key in data if key not in used]
    return known


def _with_usual_keys(data: dict[str, Any], unknown: list[str]) -> dict[str, Any]:
    match: dict[str, Any] = _renamed(data, _MatchFile, unknown)
    if isinstance(lines := match.get("commentary"), list):
        check_limit(len(lines), MAX_COMMENTS, "comments in a match")
        match["commentary"] = [_renamed(line, _Line, unknown) for line in lines]
    if isinstance(sheets := match.get("lineups"), dict):
        listed = {side: {"starters": sheet} if isinstance(sheet, list) else sheet for side, sheet in sheets.items()}
        match["lineups"] = {side.lower(): _renamed(sheet, _Sheet, unknown) for side, sheet in listed.items()}
    return match


def is_match_file(data: dict[str, Any]) -> bool:
    found = {"commentary", "home"} & _renamed(data, _MatchFile, []).keys()
    return "home" in found or bool(found) and "leagues" not in data


def _listed(names: list[str] | None) -> tuple[str, ...]:
    """An entry is one player, so a comma in it follows the surname."""
    return tuple(turned(name) if bare_pair(name) else name for name in names or () if name)


def read_match_file(data: dict[str, Any], home: str | None = None, away: str | None = None) -> Record:
    """One match, in the order written and without an id. `home` and `away` serve where it names no teams."""
    notes: Notes = []
    unknown: list[str] = []
    given = {side: name for side, name in zip(SIDES, (home, away), strict=True) if name}
    try:
        fields = _MatchFile.model_validate(given | _with_usual_keys(data, unknown))
    except ValidationError as error:
        first = error.errors()[0]
        place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in first["loc"]).lstrip(".")
        cause = "Input should be an object" if first["type"] == "model_type" else first["msg"]
        raise MatchdeskError(f"{place}: {cause}.") from error
    lines = [line for line in fields.commentary if line.text and line.text.strip()]
    if isinstance(data.get("match"), str):  # its name in a corpus, as `data list --json` prints it
        unknown.remove("match")
    note(notes, "Unknown keys were ignored", unknown)
    ids = [line.id for line in lines if line.id]
    has_ids = len(set(ids)) == len(lines)
    rows = [stamped(line.minute or "", line.text or "", line.added or "", line.half or "") for line in lines]
    comments = make_comments(timed_lines(minutes_from_texts(rows), notes, keep_all=has_ids))
    if has_ids:
        comments = tuple(replace(comment, id=own) for comment, own in zip(comments, ids, strict=True))
    sheets = {
        side: TeamSheet(_listed(sheet.starters), _listed(sheet.bench))
        for side, sheet in (fields.lineups or {}).items()
        if sheet and (sheet.starters or sheet.bench)
    }
    match = Match(
        id="",
        home=fields.home,
        away=fields.away,
        comments=comments,
        home_sheet=sheets.get("home"),
        away_sheet=sheets.get("away"),
        date=noted_date(fields.date, notes),
        competition=fields.competition or None,
        venue=fields.venue or None,
        attendance=fields.attendance,
        first_leg=fields.first_leg,
        called_off=fields.called_off,
        aliases=tuple((side, name) for side, names in (fields.aliases or {}).items() for name in names),
    )
    return Record(match, Reference(report=fields.report or None), notes=tuple(notes))


def match_file_json(match: Match) -> dict[str, Any]:
    """The inverse of `read_match_file`. Comment ids are written only where reading would not give them back."""
    own_ids = match.comments != make_comments((comment.minute, comment.text) for comment in match.comments)
    optional = {
        "date": match.date,
        "competition": match.competition,
        "venue": match.venue,
        "attendance": match.attendance,
        "first_leg": list(match.first_leg) if match.first_leg else None,
        "called_off": match.called_off,
        "aliases": {side: [name for owner, name in match.aliases if owner == side] for side, _ in match.aliases},
        "lineups": {
            side: {"starters": list(sheet.starters), "bench": list(sheet.bench)}
            for side in SIDES
            if (sheet := match.sheet(side))
        },
    }
    return {
        "home": match.home,
        "away": match.away,
        **{key: value for key, value in optional.items() if value not in (None, {})},
        "commentary": [
            {"minute": str(c.minute) if c.minute else None, "text": c.text} | ({"id": c.id} if own_ids else {})
            for c in match.comments
        ],
    }
