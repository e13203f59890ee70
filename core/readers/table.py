"""CSV and TSV files with a time and a text column."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import NamedTuple

from core.errors import MatchdeskError
from core.limits import MAX_LINE_CHARACTERS, MAX_MATCHES, MAX_TABLE_COLUMNS, MAX_TABLE_LINES, check_limit
from core.match import Match, make_comments
from core.names.sheets import listings
from core.readers.banners import PERIOD, Banners
from core.readers.columns import Columns, Row
from core.readers.dates import match_days, noted_date
from core.readers.fixture import (
    beside_the_teams,
    is_fixture,
    is_title,
    teams_in_title,
    titles_another_match,
    trailed_teams,
)
from core.readers.footers import is_footer
from core.readers.headings import DELIMITERS, SAMPLE_LINES, as_headings, column, holds_something_else
from core.readers.layout.lines import EXPORT_DETAIL
from core.readers.next_match import each_match
from core.readers.notes import Notes, note
from core.readers.order import is_newest_first
from core.readers.sequence import Stamped, added_time, minutes_from_texts, stamped, timed_lines
from core.readers.stamps import counts_up, minute_in
from core.readers.ucl import read_ucl
from core.reference import Record
from core.text import word_count, words

_UCL_HEADINGS = "time comment event event_player event_team home_team away_team full_time_score date link"


@dataclass(frozen=True)
class TableLayout:
    delimiter: str
    headings: list[str]
    rows_above: int  # the header and whatever stands over it
    above: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return "\n".join(self.above)


class Facts(NamedTuple):
    """What tells one match's rows from another's."""

    match: str
    home: str
    away: str
    date: str
    competition: str


def _distinct(headings: list[str]) -> list[str]:
    """A column with no heading, or another's, goes by its number."""
    return [h if h and h not in headings[:index] else f"#{index}" for index, h in enumerate(headings)]


def _joined(rows: list[list[str]], delimiter: str) -> tuple[str, ...]:
    return tuple(f"{delimiter} ".join(filter(None, cells)) for cells in rows if any(cells))


def _lines(text: str) -> Iterator[str]:
    for line in re.finditer(r"[^\n]+\n?|\n", text):
        check_limit(line.end() - line.start(), MAX_LINE_CHARACTERS, "characters in a line")
        yield line[0]


def find_layout(text: str) -> TableLayout | None:
    """How a text is laid out as a table of commentary, or None when it is not one."""
    sample = list(islice(_lines(text[:MAX_LINE_CHARACTERS]), SAMPLE_LINES))
    tables = {
        delimiter: list(csv.reader(sample, delimiter=delimiter, skipinitialspace=True)) for delimiter in DELIMITERS
    }
    for delimiter, rows in tables.items():
        for number, row in enumerate(rows):
            headings = as_headings(row)
            if column(headings, "time") and column(headings, "text"):
                check_limit(len(headings), MAX_TABLE_COLUMNS, "columns in a table")
                return TableLayout(delimiter, _distinct(headings), number + 1, _joined(rows[:number], delimiter))
    return next(filter(None, (_by_content(delimiter, rows) for delimiter, rows in tables.items())), None)


def _is_preamble(row: list[str]) -> bool:
    """A spreadsheet pads a title to the table's width."""
    return bool(EXPORT_DETAIL.fullmatch("\t".join(row).strip())) or (not any(row[1:]) and is_title(row[0]))


def _by_content(delimiter: str, rows: list[list[str]]) -> TableLayout | None:
    """Without known headings, the text is the wordiest column and the time is the one that holds minutes."""
    first = next((number for number, row in enumerate(rows) if any(map(minute_in, row))), len(rows))
    filled = [row for number, row in enumerate(rows) if any(row) and not (number > first and is_footer(row))]
    width = Counter(map(len, filled)).most_common(1)[0][0] if filled else 0
    top = takewhile(lambda row: len(row) != width or _is_preamble(row), filled)
    above = _joined(list(top), delimiter)
    filled = filled[len(above) :]
    even = [row for row in filled if len(row) == width]
    if not 2 <= width <= MAX_TABLE_COLUMNS or len(even) < max(2, 0.8 * len(filled)):
        return None
    columns = list(zip(*even, strict=True))

    def minutes(index: int) -> tuple[bool, int]:
        cells = [cell.strip(" .") for cell in columns[index] if minute_in(cell)]
        is_row_number = all(map(str.isdecimal, cells)) and counts_up([int(cell) for cell in cells])
        return bool(cells) and not is_row_number, len(cells)

    names = as_headings(even[0])
    is_header = all(word_count(cell) <= 4 and not minute_in(cell) for cell in even[0])
    possible = [index for index in range(width) if not (is_header and holds_something_else(names[index]))]
    if not possible:
        return None
    time = max(possible, key=minutes)
    text = max(possible, key=lambda index: sum(map(word_count, columns[index])))
    if time == text or not minutes(time)[1] or max(map(word_count, columns[text])) < 4:
        return None
    if column(names, "text") and not minutes(time)[0]:  # row numbers beside the text are not its minutes
        return None
    if any(len(row[time].split()) > 4 and row[text] for row in even):  # prose that happens to hold the delimiter
        return None
    has_header = not re.search(r"\d", even[0][time]) and bool(even[0][time]) and word_count(even[0][text]) <= 2
    has_header = has_header and bool(even[0][text] or column(names, "time"))  # or else it is a banner
    if not has_header and not all(is_title(x) or listings(x) or EXPORT_DETAIL.fullmatch(x) for x in above):
        return None
    headings = [{time: "time", text: "text"}.get(index, "") for index in range(width)]
    if has_header:
        others = ["" if column([name], "time") or column([name], "text") else name for name in names]
        headings = [heading or other for heading, other in zip(headings, others, strict=True)]
    return TableLayout(delimiter, _distinct(headings), rows.index(even[0]) + has_header, above)


def _rows(text: str, layout: TableLayout, notes: Notes) -> Iterator[Row]:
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
    header = ["" if heading.startswith("#") else heading for heading in headings]  # pages of a table repeat it
    banners = Banners(headings, layout.delimiter)
    footers: list[list[str]] = []
    try:
        for written in islice(reader, layout.rows_above, None):
            if as_headings([cell[:40] for cell in written[:width]]) == header:
                continue
            if is_footer(written):
                footers.append(written)
                continue
            cells = banners.in_columns([cell.strip() for cell in written])
            if any(cells[width:]):
                if headings[-1] != text_heading:
                    raise MatchdeskError(f"line {reader.line_num} has more cells than the header. Put text in quotes.")
                cells[width - 1 :] = [f"{layout.delimiter} ".join(cells[width - 1 :])]
            yield dict.fromkeys(headings, "") | dict(zip(headings, cells, strict=False))
    except csv.Error as error:
        raise MatchdeskError(
            f"the table is cut off or has a stray quote at line {reader.line_num} ({error})."
        ) from error
    note(notes, "Left out as the table's footer", _joined(footers, layout.delimiter.strip()))


def _above_the_header(layout: TableLayout, notes: Notes) -> list[str]:
    """Team sheets are often typed there."""
    kept = [line for line in layout.above if listings(line)]
    lost = (line for line in layout.above if line not in kept and (not is_title(line) or beside_the_teams(line)))
    note(notes, "Left out from above the header", lost)
    return kept


def _by_match(rows: list[Row], columns: Columns, title: str, notes: Notes) -> dict[Facts, list[Stamped]]:
    facts = dict.fromkeys(Facts._fields, "")
    matches: dict[Facts, list[Stamped]] = defaultdict(list)
    spellings: dict[object, str] = {}
    days = match_days([row.get(columns.roles.get("date", ""), "") for row in rows])
    waiting: list[Stamped] = []  # banners that open a match take the facts of the row under them
    skipped, half = list[str](), ""
    timed = [number for number, row in enumerate(rows) if row[columns.roles["time"]] and columns.text(row)] or [0]
    for number, (row, day) in enumerate(zip(rows, days, strict=True)):
        cells = {role: row[heading] for role, heading in columns.roles.items()}
        cells["date"] = day
        for role in cells.keys() & {"home", "away", "competition"}:  # typed anew on each row, and not always alike
            cells[role] = spellings.setdefault(tuple(words(cells[role])) or cells[role], cells[role])
        # A spreadsheet often names a match on its first row only.
        facts = {role: cells.get(role) or above for role, above in facts.items()}
        half = cells.get("half") or half
        period = cells["time"] if PERIOD.fullmatch(cells["time"]) else ""
        if not (said := columns.text(row)):
            if not (period and timed[0] < number < timed[-1]):  # a template lists `HT` and `FT` before they come
                skipped += filter(None, (period, *columns.other_words(row)))
                continue
            said, cells["time"] = period, ""
        score = columns.new_scores.get(number, "")
        said = said if score in said else f"{said} {score}"
        waiting.append(stamped(cells["time"], said, cells.get("added", ""), half))
        half = ""
        opens_a_match = not matches or len(waiting) > 1 or titles_another_match(said, title)
        if opens_a_match and sum(map(bool, row.values())) == 1:
            title = said if is_title(said) else title
        else:
            matches[Facts(**facts)] += waiting
            waiting = []
            check_limit(len(matches), MAX_MATCHES, "matches in a file")
    if waiting:
        matches[Facts(**facts)] += waiting
    note(notes, "Left out, from rows that have no commentary", skipped)
    added = (row.get(columns.roles.get("added", ""), "") for row in rows)
    note(notes, "Not understood as added time", (x for x in added if re.search("[1-9]", x) and not added_time(x)))
    return matches


def read_table(text: str, layout: TableLayout) -> tuple[list[Record], str]:
    """The matches, whose teams may be still to find, and the title above the table."""
    table_notes: Notes = []
    rows = list(_rows(text, layout, table_notes))
    if set(layout.headings).issuperset(_UCL_HEADINGS.split()):
        return read_ucl(rows), ""
    matches = _by_match(rows, Columns(layout.headings, rows, table_notes), layout.title, table_notes)
    opening = _above_the_header(layout, table_notes)
    parts = []
    for number, (facts, lines) in enumerate(matches.items()):
        notes, title = list(table_notes), "" if number else layout.title
        lines = minutes_from_texts(lines)
        for part in each_match(lines, notes, title):
            parts.append((facts, part, title if part[0] is lines[0] else "", list(notes)))
    records: list[Record] = []
    for facts, lines, title, notes in parts:
        home, away = facts.home, facts.away
        if len(parts) > 1 and not (home or away):
            if not any(teams_in_title(title)) and not lines[0].stamp and is_title(lines[0].text):
                title = lines.pop(0).text
                if beside_the_teams(title) or not is_fixture(title):
                    note(notes, "Taken as the title, not as a comment", [title])
            home, away = teams_in_title("" if any(teams_in_title(facts.match)) else title)
        lines = [line for line in lines if line.stamp or line.text not in layout.above]  # each page may repeat them
        comments = make_comments(timed_lines(lines, notes))
        if opening and len(parts) == 1:
            timed = [(comment.minute, comment.text) for comment in comments[:: -1 if is_newest_first(comments) else 1]]
            comments = make_comments([*((None, line) for line in opening), *timed])
        if records and not (home or away or facts.match):
            home, away = trailed_teams(records[-1].match.comments, comments)
        date = noted_date(facts.date, notes)
        match = Match("", home, away, comments, date=date, competition=facts.competition or None)
        records.append(Record(match, source_id=facts.match, notes=tuple(notes)))
    return [one for one in records if one.match.comments], layout.title
