"""A report as an IPTC ninjs 2.2 news item."""

import json
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote

from core.copy.pieces import FIRST_PIECE, Piece
from core.exports.markup import html_body, plain_body
from core.exports.report import Report, one_line
from core.match import Match
from core.text import word_count
from core.tracking.state import State

_STANDARD = {"name": "ninjs", "version": "2.2", "schema": "http://www.iptc.org/std/ninjs/ninjs-schema_2.2.json"}


def ninjs(report: Report, state: State, match: Match, piece: Piece) -> str:
    text = plain_body(report)
    uri = f"urn:matchdesk:{quote(match.id, safe=':')}" + ("" if piece.id == FIRST_PIECE else f"/{quote(piece.id)}")
    standfirst = {"role": "standfirst", "contenttype": "text/plain", "value": report.standfirst}
    item: dict[str, Any] = {
        "uri": uri,  # the same each time, so a newsroom sees an update
        "standard": _STANDARD,
        "type": "text",
        "versioncreated": datetime.now(UTC).isoformat(timespec="seconds"),
        "slugline": one_line(piece.name if piece.round_up else f"{match.home} v {match.away}"),
        "by": report.author,
        "descriptions": [standfirst] if report.standfirst else [],
        "headlines": [{"role": "main", "contenttype": "text/plain", "value": report.headline}],
        "bodies": [
            {"role": "main", "contenttype": "text/plain", "wordcount": word_count(text), "value": text},
            {"role": "main", "contenttype": "text/html", "value": html_body(report)},
        ],
    }
    about = {
        "organisations": _named(match.home, match.away),
        "people": _named(*(goal.player for goal in state.goals)),
        "places": _named(match.venue or state.venue),
        "events": _named(match.competition or state.competition),
    }
    item |= {} if piece.round_up else about
    return json.dumps({key: value for key, value in item.items() if value}, ensure_ascii=False, indent=2) + "\n"


def _named(*names: str | None) -> list[dict[str, str]]:
    return [{"name": one_line(name)} for name in dict.fromkeys(names) if name]
