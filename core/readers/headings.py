"""What a table's headings mean, and what to say of a table that lacks a column."""

import csv
import re
from itertools import islice

from core.clock import parse_minute
from core.readers.stamps import split_stamp
from core.text import HAN, word_count

# The headings of each column, best first.
HEADINGS = {
    "time": "minute min mins minutes match_minute match_time clock time timestamp stamp 分钟 时间",
    "text": "text commentary comment comments description message update content body details event 解说 内容 直播内容",
    "added": "added added_time stoppage stoppage_time extra_minute injury_time",
    "half": "half period",
    "home": "home home_team hometeam 主队",
    "away": "away away_team awayteam guest 客队",
    "match": "match_id game_id match game fixture",
    "date": "date match_date",
    "competition": "competition league",
}
DELIMITERS = "\t,;|"
SAMPLE_LINES = 40
_PLAIN_LABEL = re.compile(rf" *(?:[{HAN}]{{1,4}}|[^\W{HAN}]*(?: \w+)?) *")
_NEITHER = re.compile(
    r"(?:^|_)(?:id|index|row|number|period|half|score|goals|home|away|team|player|match|fixture|competition|league"
    r"|venue|url|link)$"
)


def as_headings(row: list[str]) -> list[str]:
    return ["_".join(re.findall(r"\w+", re.sub(r"\([^()]*\)", "", cell.lower()))) for cell in row]


def column(headings: list[str], role: str) -> str | None:
    return next((heading for heading in HEADINGS[role].split() if heading in headings), None)


def holds_something_else(heading: str) -> bool:
    """Whether a column is, by its heading, neither the time nor the text, however much its cells look so."""
    return len(heading) < 30 and bool(_NEITHER.search(heading))


def missing_columns(text: str) -> str | None:
    """What is wrong with a table in which no commentary was found, so that it is not taken for prose."""
    lines = list(islice(filter(str.strip, text[:50_000].splitlines()), SAMPLE_LINES))
    is_stamped = any(all(split_stamp(line)) for line in lines)
    for delimiter in DELIMITERS:
        if sum(all(split_stamp(line)) and delimiter not in line for line in lines) > 1:
            continue  # commentary, perhaps under a table of something else
        rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
        if header := _header(rows, lines, delimiter, is_stamped):
            lacking = [role for role in ("time", "text") if not column(as_headings(header), role)]
            found = ", ".join(cell.strip()[:30] for cell in header[:12] if cell.strip())
            return f"this table needs a {' column and a '.join(lacking or ['time', 'text'])} column (it has: {found})."
        # Prose has a space after its commas and semicolons.
        packed = list(csv.reader(lines, delimiter=delimiter))
        if len(rows) > 2 and not is_stamped and all(_is_packed(row, len(packed[0])) for row in packed[:-1]):
            has_time = any(parse_minute(cell) for row in rows for cell in row if len(cell) < 40)
            return f"this table has no header, and no column that holds {'commentary' if has_time else 'minutes'}."
    return None


def _is_packed(row: list[str], width: int) -> bool:
    return len(row) == width > 1 and not any(cell.startswith(" ") for cell in row)


def _header(rows: list[list[str]], lines: list[str], delimiter: str, is_stamped: bool) -> list[str] | None:
    if not rows:
        return None
    if len(rows[0]) == 1 and not is_stamped:
        (heading,) = as_headings(rows[0])
        if column([heading], "time") or heading in ("text", "comment"):  # `Commentary` may be a title
            return rows[0]
    elif len(rows[0]) > 1 and f"{delimiter} " not in lines[0] and all(map(_PLAIN_LABEL.fullmatch, rows[0])):
        return rows[0]
    for number, row in enumerate(rows[:5]):  # under a title, or loosely typed: it takes a known heading to tell
        below = rows[number + 1 :]
        known = any(column(as_headings(row), role) for role in ("time", "text"))
        even = sum(len(other) == len(row) for other in below) >= 0.8 * len(below)
        if len(row) > 1 and known and below and even and all(map(_is_label, row)):
            return row
    return None


def _is_label(cell: str) -> bool:
    return word_count(cell) <= 4 and not re.search(r"[!?。！？]|\w \w+\.$", cell) and not parse_minute(cell[:40])
