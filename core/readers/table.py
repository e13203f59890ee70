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
from core.readers.headings import DELIMITERS, HEADINGS, SAMPLE_LINES, as_headings, column, holds_something_else
from core.readers.stamps import read_stamps
from core.readers.ucl import read_ucl
from core.reference import Record
from core.text import word_count

Row = dict[str, str]

_UCL_HEADINGS = "time comment event event_player event_team home_team away_team full_time_score date link"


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


def find_layout(text: str) -> Layout | None:
    """How a text is laid out as a table of commentary, or None when it is not one."""
    sample = list(islice(_lines(text[:MAX_LINE_CHARACTERS]), SAMPLE_LINES))
    tables = {
        delimiter: list(csv.reader(sample, delimiter=delimiter, skipinitialspace=True)) for delimiter in DELIMITERS
    }
    for delimiter, rows in tables.items():
        for number, row in enumerate(rows):
            headings = as_headings(row)
            if column(headings, "time") and column(headings, "text"):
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

    names = as_headings(even[0])
    is_header = all(word_count(cell) <= 4 and not parse_minute(cell[:40]) for cell in even[0])
    possible = [index for index in range(width) if not (is_header and holds_something_else(names[index]))]
    if not possible:
        return None
    time = max(possible, key=minutes)
    text = max(possible, key=lambda index: sum(map(word_count, columns[index])))
    if time == text or not minutes(time)[1] or max(map(word_count, columns[text])) < 4:
        return None
    if column(names, "text") and not minutes(time)[0]:  # row numbers beside the text are not its minutes
        return None
    if any(len(cell.split()) > 4 for cell in columns[time]):  # prose that happens to hold the delimiter
        return None
    has_header = not re.search(r"\d", even[0][time]) and bool(even[0][time]) and word_count(even[0][text]) <= 2
    headings = [{time: "time", text: "text"}.get(index, "") for index in range(width)]
    return Layout(delimiter, headings, rows.index(even[0]) + has_header)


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
    text_heading = column(headings, "text")
    try:
        for cells in islice(reader, layout.rows_above, None):
            if len(cells) == 1 and word_count(cells[0]) > 2 and not parse_minute(cells[0][:40]):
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
    columns = {role: heading for role in HEADINGS if (heading := column(layout.headings, role))}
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
