"""The events of a match as CSV."""

import csv
from io import StringIO
from typing import Any

from core.exports.report import one_line
from core.match import Match
from core.tracking.state import State, state_json

_COLUMNS = (
    *("minute", "type", "team", "team_name", "player", "player_off", "own_goal", "penalty", "second_yellow"),
    *("confidence", "flagged", "corrected", "comment", "comment_text"),
)


def events_csv(state: State, match: Match) -> bytes:
    content = StringIO()
    writer = csv.writer(content)
    writer.writerow(_COLUMNS)
    for event in state_json(state, match)["events"]:
        event["team_name"] = match.team(event["team"])
        event["comment_text"] = None if event["comment"] is None else match.comments[event["comment"]].text
        writer.writerow(spreadsheet_cell(event[column]) for column in _COLUMNS)
    return content.getvalue().encode("utf-8-sig")  # Excel needs the mark to read accents


def spreadsheet_cell(value: Any) -> Any:
    """A leading apostrophe stops a spreadsheet from running text as a formula."""
    if not isinstance(value, str):
        return value
    text = one_line(value)
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
