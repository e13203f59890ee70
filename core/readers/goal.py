"""The GOAL corpus."""

from typing import Any

from core.clock import parse_minute
from core.match import Match, make_comments
from core.names.teams import name_from_slug
from core.readers.dates import iso_date
from core.readers.fields import with_text_fields
from core.reference import Record, Reference


def read_goal(game: dict[str, Any]) -> Record:
    lines = [(parse_minute(time) if time else None, text) for time, text in reversed(game["data"]["commentary"])]
    match = Match(
        id="",
        home=name_from_slug(game["home"].strip()),
        away=name_from_slug(game["guest"].strip()),
        comments=make_comments(lines),
        date=iso_date(game.get("date")),
        competition=game.get("comp_title"),
    )
    report = "\n".join(game["data"].get("news") or []) or None
    return with_text_fields(Record(match, Reference(report=report), str(game.get("id", ""))))
