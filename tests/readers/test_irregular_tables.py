"""Banners, merged cells, second columns and second matches. The matches are invented."""

from datetime import time, timedelta

import openpyxl
import pytest

from core.readers.files import TeamsUnknown, read_file, read_text
from tests.readers.samples import lines_of, table

SHOT, GOAL, CARD = "Quill shoots wide of the post.", "GOAL! Roca curls it in.", "Marsh is booked for a trip."
HEADER = ("Minute", "Commentary")
FIRST = [("1", "Kick-off at the Quay."), ("23", GOAL), ("67", CARD), ("90", "Full-time, and that is that.")]
SECOND = [("2", "We are off at Brook."), ("30", SHOT), ("60", "GOAL! Lowe levels."), ("90", "Full-time, all square.")]


def read(text):
    (record,) = read_text(text, "file", "Aldwick", "Verano")
    return record


def workbook(tmp_path, sheets, adjust=lambda sheet: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        adjust(sheet)
    book.save(tmp_path / "book.xlsx")
    return read_file(tmp_path / "book.xlsx")


def by_home_team(records):
    return {record.match.home: lines_of(record) for record in records}


@pytest.mark.parametrize("banner", ["GOAL! Marsh wins it.", "FULL TIME 2-1", "HT 0-0", "GOAL! Roca scores, a header."])
@pytest.mark.parametrize("padding", ["", ","])
@pytest.mark.parametrize(
    ("header", "facts"),
    [("minute,text", ""), ("date,minute,text", "2026-03-14,"), ("home,away,minute,text", "Aldwick,Verano,")],
)
def test_a_banner_or_an_untimed_line_is_a_comment(header, facts, padding, banner):
    if "," in banner:
        padding = ""
    record = read(f"{header}\n{facts}12,{SHOT}\n{facts}23,{GOAL}\n{banner}{padding}\n")
    assert lines_of(record) == [("12", SHOT), ("23", GOAL), (None, banner)]


def test_a_banner_over_a_table_without_a_header_is_no_header():
    assert lines_of(read(table([("Welcome", ""), *FIRST]))) == [(None, "Welcome"), *FIRST]


def test_a_banner_above_the_first_date_is_no_match_of_its_own():
    record = read(f"date,minute,text\nFIRST HALF,,\n2026-03-14,12,{SHOT}\n")
    assert lines_of(record) == [(None, "FIRST HALF"), ("12", SHOT)]


def test_a_skipped_row_with_words_is_noted():
    assert "Rain stops play" in read(f"minute,text,\n12,{SHOT},\n,,Rain stops play\n").notes[-1]


@pytest.mark.parametrize(
    "rows",
    [
        [HEADER * 2, (12, SHOT, 67, GOAL), (30, CARD, "", "")],
        [("Minute", "Aldwick", "Verano"), (12, SHOT, ""), (23, "", GOAL), (30, CARD, "")],
    ],
)
def test_a_second_column_of_commentary_is_noted(tmp_path, rows):
    (record,) = workbook(tmp_path, {"Live": [("Aldwick v Verano",), *rows]})
    assert lines_of(record) == [("12", SHOT), ("30", CARD)] and GOAL in record.notes[0]


@pytest.mark.parametrize("shown_as", ["[mm]:ss", "mm:ss", "h:mm:ss", "[h]:mm:ss"])
def test_excel_durations(tmp_path, shown_as):
    def formatted(sheet):
        for cell in sheet["A"]:
            cell.number_format = shown_as

    rows = [(timedelta(seconds=seconds), text) for seconds, text in ((660, SHOT), (1335, GOAL), (3980, CARD))]
    (record,) = workbook(tmp_path, {"Aldwick v Verano": [HEADER, *rows]}, formatted)
    assert lines_of(record) == [("11", SHOT), ("23", GOAL), ("67", CARD)]


def test_a_merged_minute_is_each_row_s(tmp_path):
    rows = [HEADER, (23, SHOT), (None, GOAL), (None, CARD)]
    (record,) = workbook(tmp_path, {"Aldwick v Verano": rows}, lambda sheet: sheet.merge_cells("A2:A3"))
    page = f"<table><tr><th>Min<th>Text<tr><td rowspan=2>23<td>{SHOT}<tr><td>{GOAL}<tr><td colspan=2>{CARD}</table>"
    assert lines_of(record) == lines_of(read(page)) == [("23", SHOT), ("23", GOAL), (None, CARD)]


@pytest.mark.parametrize("restart", [0, 45])
def test_a_sheet_for_each_half_is_one_match(tmp_path, restart):
    second = [(int(minute) - restart, text) for minute, text in FIRST[2:]]
    sheets = {"1st half": [("Aldwick v Verano",), HEADER, *FIRST[:2]], "2nd half": [HEADER, *second]}
    assert [lines_of(record) for record in workbook(tmp_path, sheets)] == [FIRST]


def test_sheets_named_like_halves_are_two_matches_if_their_teams_differ(tmp_path):
    sheets = {"H1": [("Aldwick v Verano",), HEADER, *FIRST], "H2": [("Brook v Aldwick",), HEADER, *SECOND]}
    assert by_home_team(workbook(tmp_path, sheets)) == {"Aldwick": FIRST, "Brook": SECOND}


def test_a_sheet_s_name_is_its_title(tmp_path):
    records = workbook(tmp_path, {"Aldwick v Verano": [HEADER, *FIRST], "Brook v Aldwick": [HEADER, *SECOND]})
    assert by_home_team(records) == {"Aldwick": FIRST, "Brook": SECOND}


@pytest.mark.parametrize("between", ["v", "1-1"])
@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("form", ["text", "table", "padded table", "dated table"])
def test_each_match_has_the_title_above_it(form, step, between):
    def written(title, lines, day):
        if form == "text":
            return f"{title}\n" + "".join(f"{minute}' {text}\n" for minute, text in lines[::step])
        if form == "dated table":
            return table([(title,), (*HEADER, "Date"), *((*line, day) for line in lines[::step])])
        return table([(title, "") if form == "padded table" else (title,), HEADER, *lines[::step]])

    text = written(f"Aldwick {between} Verano", FIRST, "2026-03-14")
    text += written(f"Brook {between} Aldwick", SECOND, "2026-03-21")
    assert by_home_team(read_text(text, "season")) == {"Aldwick": FIRST, "Brook": SECOND}


@pytest.mark.parametrize("days", [("14/03/2026", "14 March 2026"), ("03/04/2026", "3/4/26")])
def test_a_date_spelt_two_ways_is_one_match(days):
    rows = [(days[number % 2], *line) for number, line in enumerate(FIRST)]
    assert lines_of(read(table([("Date", *HEADER), *rows]))) == FIRST


@pytest.mark.parametrize("step", [1, -1])
def test_a_half_named_only_where_it_changes(step):
    rows = [(1, 5, SHOT), ("", 40, CARD), (2, 3, GOAL), ("", 22, SHOT), ("", 44, CARD)]
    record = read(table([("Half", *HEADER), *rows[::step]]))
    assert [minute for minute, _ in lines_of(record)] == ["5", "40", "48", "67", "89"]


def test_added_time_with_its_marks():
    assert lines_of(read(f"minute,added,text\n45,+2',{SHOT}\n90,3',{GOAL}\n")) == [("45+2", SHOT), ("90+3", GOAL)]


@pytest.mark.parametrize(
    "tab", ["Ald v Ver", "Sat 14-03 Home", "Verano v Aldwick Rovers Reserve", "Aldwick v Verano (A)"]
)
def test_the_commentary_names_the_teams_before_a_sheet_s_name(tmp_path, tab):
    (record,) = workbook(tmp_path, {tab: [HEADER, *FIRST[:3], (90, "Full-time: Verano 1-0 Aldwick")]})
    assert (record.match.home, record.match.away, record.notes) == ("Verano", "Aldwick", ())


def test_a_sheet_s_name_is_no_scoreline(tmp_path):
    with pytest.raises(TeamsUnknown):
        workbook(tmp_path, {"Sat 14-03 Home": [HEADER, *FIRST]})


@pytest.mark.parametrize(
    "text",
    [
        f"Aldwick v Verano\ndate,minute,text\n2026-03-13,,Team news is due.\n2026-03-14,12,{SHOT}",
        f"Aldwick v Verano\nmatch,minute,text\nLeg 1,23,{GOAL}\nLeg 2,12,{SHOT}",
        "<html><title>Aldwick v Verano</title>" + "".join(f"<p>{m}' {text}</p>" for m, text in FIRST + SECOND),
    ],
)
def test_one_title_over_several_matches(text):
    records = read_text(text, "file")
    assert [(record.match.home, record.match.away) for record in records] == [("Aldwick", "Verano")] * 2
    assert "shared title" in records[1].notes[-1]


@pytest.mark.parametrize(
    ("row", "lines"),
    [(f"<tr><td colspan=2>{GOAL}", [(None, GOAL)]), ("<tr></tr>", []), ("<tr hidden><td>Verano<td>More", [])],
)
def test_an_odd_row_under_a_spanning_minute(row, lines):
    page = f"<table><tr><th>Min<th>Team<th>Text<tr><td rowspan=2>12<td>Aldwick<td>{SHOT}{row}"
    assert lines_of(read(f"{page}<tr><td>50<td>Verano<td>{CARD}</table>")) == [("12", SHOT), *lines, ("50", CARD)]


def test_a_doubtful_date_is_not_settled_by_another_match():
    rows = [("03/04/2026", "Aldwick", "Verano", 12, SHOT), ("4 March 2026", "Brook", "Harwell", 23, GOAL)]
    records = read_text(table([("Date", "Home", "Away", *HEADER), *rows]), "file")
    assert [record.match.date for record in records] == [None, "2026-03-04"] and "two days" in records[0].notes[0]


@pytest.mark.parametrize(("last", "expected"), [((22, 12), "23"), ((2, 40), "3")])
def test_minutes_and_seconds_stored_as_hours(tmp_path, last, expected):
    rows = [("Aldwick v Verano",), HEADER, (time(0, 30), SHOT), (time(1, 15), CARD), (time(*last), GOAL)]
    (record,) = workbook(tmp_path, {"Live": rows})
    assert lines_of(record) == [("1", SHOT), ("2", CARD), (expected, GOAL)]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("later", [[], [("50", GOAL)]])
def test_a_template_s_periods_count_once_they_are_passed(later, step):
    rows = [("Pre-match", ""), ("12", SHOT), ("44", CARD), ("HT", ""), *later, ("FT", ""), ("ET", ""), ("Pens", "")]
    record = read(table([HEADER, *rows[::step]]))
    assert lines_of(record) == [("12", SHOT), ("44", CARD), *[(None, "HT")] * len(later), *later]
    assert "FT" in record.notes[0]


def test_a_period_in_place_of_a_minute_is_no_part_of_the_comment():
    assert lines_of(read(f"minute,text\n12,{SHOT}\nHT,all square\n"))[1] == (None, "Half-time: all square")


def test_an_author_alone_is_no_comment():
    assert lines_of(read(f"author,minute,text\nSam,12,{SHOT}\nSam,,\n")) == [("12", SHOT)]


def test_a_date_without_its_year_parts_matches():
    text = f"date,minute,text\nSaturday 14 March,,\n,12,{SHOT}\nSaturday 21 March,,\n,55,{GOAL}\n"
    assert list(map(lines_of, read_text(text, "file", "Aldwick", "Verano"))) == [[("12", SHOT)], [("55", GOAL)]]


FOOTERS = [
    ("Total",),
    ("Total", 4),
    ("TOTAL:", "4 comments"),
    ("Grand total", 4, 181),
    ("", "Total rows: 4"),
    ("4 rows exported",),
    ("Exported from Desk on 14 March 2026",),
    ("Exported from Desk on 14/03/2026", "17:02"),
    ("", "Generated by Desk at 5:02 pm."),
    ("Source: Club site",),
    ("Source:", "https://example.org/live"),
    ("Page 1 of 2", ""),
    ("© 2026 Aldwick Rovers. All rights reserved.",),
]


@pytest.mark.parametrize("footer", FOOTERS)
@pytest.mark.parametrize("header", [[HEADER], []])
def test_a_footer_is_no_comment(header, footer):
    record = read(table([*header, *FIRST, footer]))
    assert lines_of(record) == FIRST and "footer" in record.notes[0]


def test_each_page_of_a_workbook_may_have_a_footer(tmp_path):
    rows = [HEADER, *FIRST[:2], ("Page 1 of 2",), HEADER, *FIRST[2:], (None, "Goodnight"), *FOOTERS]
    (record,) = workbook(tmp_path, {"Aldwick v Verano": rows})
    assert lines_of(record) == [*FIRST, (None, "Goodnight")]


@pytest.mark.parametrize(
    "last",
    [
        "Total football from Verano",
        "Total: 3-2",
        "Source: Quill has a broken leg",
        "SOURCE: HALE SACKED",
        "Exported from Brazil at 17, Roca was superb",
        "Created by Quill",
        "Saved by: Marsh",
        "Page 88",
        "Updated 16:52: GOAL Quill",
    ],
)
def test_a_last_comment_that_opens_like_a_footer_stays(last):
    assert lines_of(read(table([HEADER, *FIRST, ("", last), ("Total", 5)]))) == [*FIRST, (None, last)]
