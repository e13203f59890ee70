"""CSV and TSV files with a time and a text column."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from core.clock import parse_minute
from core.errors import MatchdeskError
from core.limits import MAX_LINE_CHARACTERS, MAX_MATCHES, MAX_TABLE_LINES, check_limit
from core.match import Match, make_comments
from core.readers.dates import iso_date
from core.readers.stamps import read_stamps
from core.readers.ucl import read_ucl
from core.reference import Record

Row = dict[str, str]

# The headings of each column, best first.
_HEADINGS = {
    "time": "minute min mins minutes match_minute match_time clock time timestamp stamp",
    "text": "text commentary comment comments description message update content body details event",
    "added": "added added_time stoppage stoppage_time extra_minute",
    "home": "home home_team hometeam",
    "away": "away away_team awayteam guest",
    "match": "match_id game_id match game fixture",
    "date": "date match_date",
    "competition": "competition league",
}
_UCL_HEADINGS = "time comment event event_player event_team home_team away_team full_time_score date link"
_DELIMITERS = "\t,;|"
_SAMPLE_LINES = 40


@dataclass(frozen=True)
class Layout:
    delimiter: str
    headings: list[str]
    rows_above: int  # the header and whatever stands over it
    title: str = ""


def _lines(text: str) -> Iterator[str]:
    for line in re.finditer(r"[^\n]+\n?|\n", text):
        check_limit(line.end() - line.start(), MAX_LINE_CHARACTERS, "characters in a line")
        yield line[0]


def _column(headings: list[str], role: str) -> str | None:
    return next((heading for heading in _HEADINGS[role].split() if heading in headings), None)


def find_layout(text: str) -> Layout | None:
    """How a text is laid out as a table of commentary, or None when it is not one."""
    sample = list(islice(_lines(text[:MAX_LINE_CHARACTERS]), _SAMPLE_LINES))
    tables = {
        delimiter: list(csv.reader(sample, delimiter=delimiter, skipinitialspace=True)) for delimiter in _DELIMITERS
    }
    for delimiter, rows in tables.items():
        for number, row in enumerate(rows):
            headings = ["_".join(re.findall(r"\w+", re.sub(r"\([^()]*\)", "", cell.lower()))) for cell in row]
            if _column(headings, "time") and _column(headings, "text"):
                title = "\n".join(cell for above in rows[:number] for cell in above)
                return Layout(delimiter, headings, number + 1, title)
    return next(filter(None, (_by_content(delimiter, rows) for delimiter, rows in tables.items())), None)


def _by_content(delimiter: str, rows: list[list[str]]) -> Layout | None:
    """Without known headings, the text is the wordiest column and the time is the one that holds minutes."""
    filled = [row for row in rows if any(row)]
    width = len(filled[0]) if filled else 0
    even = [row for row in filled if len(row) == width]
    if width < 2 or len(even) < max(2, 0.8 * len(filled)):
        return None
    columns = list(zip(*even, strict=True))

    def minutes(index: int) -> tuple[bool, int]:
        cells = [cell.strip() for cell in columns[index] if len(cell) < 40 and parse_minute(cell)]
        is_row_number = cells in ([str(first + i) for i in range(len(cells))] for first in (0, 1))
        return bool(cells) and not is_row_number, len(cells)

    time = max(range(width), key=minutes)
    text = max(range(width), key=lambda index: sum(len(cell.split()) for cell in columns[index]))
    if time == text or not minutes(time)[1] or max(len(cell.split()) for cell in columns[text]) < 4:
        return None
    if any(len(cell.split()) > 4 for cell in columns[time]):  # prose that happens to hold the delimiter
        return None
    has_header = not re.search(r"\d", even[0][time]) and bool(even[0][time]) and len(even[0][text].split()) <= 2
    headings = [{time: "time", text: "text"}.get(index, "") for index in range(width)]
    return Layout(delimiter, headings, rows.index(even[0]) + has_header)


def unknown_headings(text: str) -> str | None:
    """The header of a table that `find_layout` could make nothing of, so that it is not taken for prose."""
    header = text[:1000].partition("\n")[0].strip()
    for delimiter in _DELIMITERS:
        cells = [cell.strip('" ') for cell in header.split(delimiter)]
        if len(cells) > 1 and f"{delimiter} " not in header and all(re.fullmatch(r"\w*(?: \w+)?", c) for c in cells):
            return ", ".join(cells[:12])
    return None


def _rows(text: str, layout: Layout) -> Iterator[Row]:
    check_limit(text.count("\n"), MAX_TABLE_LINES, "lines in a table")
    # Many programs write TSV without quoting, so there a comment may open with a quotation mark of its own.
    unquoted = layout.delimiter == "\t" and re.search(r'(?:^|\t)"[^"\t\n]*"[^"\t\n]', text, re.M)
    reader = csv.reader(
        _lines(text),
        delimiter=layout.delimiter,
        quotechar=None if unquoted else '"',
        skipinitialspace=True,
        strict=True,
    )
    headings, width = layout.headings, len(layout.headings)
    text_heading = _column(headings, "text")
    try:
        for cells in islice(reader, layout.rows_above, None):
            if len(cells) == 1 and len(cells[0].split()) > 2 and not parse_minute(cells[0][:40]):
                cells = [cells[0] if heading == text_heading else "" for heading in headings]  # typed without a time
            if any(cell.strip() for cell in cells[width:]):
                if headings[-1] != text_heading:
                    raise MatchdeskError(f"line {reader.line_num} has more cells than the header. Put text in quotes.")
                cells[width - 1 :] = [f"{layout.delimiter} ".join(cells[width - 1 :])]
            if [cell.strip().lower() for cell in cells] != headings:
                yield dict.fromkeys(headings, "") | {h: cell.strip() for h, cell in zip(headings, cells, strict=False)}
    except csv.Error as error:
        raise MatchdeskError(
            f"the table is cut off or has a stray quote at line {reader.line_num} ({error})."
        ) from error


def read_table(text: str, layout: Layout) -> list[Record]:
    """The matches of a table. Their teams are blank unless it has columns for them."""
    if set(layout.headings).issuperset(_UCL_HEADINGS.split()):
        return read_ucl(list(_rows(text, layout)))
    columns = {role: heading for role in _HEADINGS if (heading := _column(layout.headings, role))}
    facts = dict.fromkeys(("match", "home", "away", "date", "competition"), "")
    matches: dict[tuple[str, ...], list[tuple[str, str]]] = defaultdict(list)
    for row in _rows(text, layout):
        cells = {role: row[heading] for role, heading in columns.items()}
        # A spreadsheet often names a match on its first row only.
        facts = {role: cells.get(role) or above for role, above in facts.items()}
        if cells["text"]:
            added = cells.get("added", "").lstrip("+0")
            stamp = f"{cells['time']}+{added}" if added.isdigit() and "+" not in cells["time"] else cells["time"]
            matches[tuple(facts.values())].append((stamp, cells["text"]))
            check_limit(len(matches), MAX_MATCHES, "matches in a file")
    records = []
    for (source_id, home, away, date, competition), lines in matches.items():
        stamps, texts = zip(*lines, strict=True)
        comments = make_comments(zip(read_stamps(list(stamps)), texts, strict=True))
        match = Match("", home, away, comments, date=iso_date(date), competition=competition or None)
        records.append(Record(match, source_id=source_id))
    return records
