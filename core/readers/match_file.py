"""Matchdesk's own format."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, NonNegativeInt, ValidationError

from core.errors import MatchdeskError
from core.limits import MAX_COMMENTS, MAX_SHEET_PLAYERS
from core.match import SIDES, CalledOff, Match, Side, TeamSheet, make_comments
from core.readers.dates import iso_date
from core.readers.stamps import read_stamps
from core.reference import Record, Reference


def _score(value: Any) -> Any:
    return value.replace("–", "-").replace(":", "-").split("-") if isinstance(value, str) else value


def _crowd(value: Any) -> Any:
    return "".join(value.replace(",", "").split()) or None if isinstance(value, str) else value


class _Fields(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)


class _Line(_Fields):
    text: str | None
    minute: str | None = None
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
    called_off: CalledOff | None = None
    report: str | None = None


def read_match_file(data: dict[str, Any]) -> Record:
    """One match, in the order written and without an id."""
    try:
        fields = _MatchFile.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in first["loc"]).lstrip(".")
        cause = "Input should be an object" if first["type"] == "model_type" else first["msg"]
        raise MatchdeskError(f"{place}: {cause}.") from error
    lines = [line for line in fields.commentary if line.text and line.text.strip()]
    minutes = read_stamps([line.minute or "" for line in lines])
    comments = make_comments((minute, line.text or "") for minute, line in zip(minutes, lines, strict=True))
    ids = [line.id for line in lines if line.id]
    if len(set(ids)) == len(lines):
        comments = tuple(replace(comment, id=given) for comment, given in zip(comments, ids, strict=True))
    sheets = {
        side: TeamSheet(tuple(filter(None, sheet.starters or ())), tuple(filter(None, sheet.bench or ())))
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
        date=iso_date(fields.date),
        competition=fields.competition or None,
        venue=fields.venue or None,
        attendance=fields.attendance,
        first_leg=fields.first_leg,
        called_off=fields.called_off,
        aliases=tuple((side, name) for side, names in (fields.aliases or {}).items() for name in names),
    )
    return Record(match, Reference(report=fields.report or None))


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
