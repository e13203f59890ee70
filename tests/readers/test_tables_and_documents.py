"""Tables whose headings mislead, and commentary filed in Word, in Excel or as a saved page."""

import io
import json
import zipfile
from datetime import datetime, time, timedelta
from email.message import EmailMessage

import docx
import openpyxl
import pytest

from core.errors import MatchdeskError
from core.readers import documents
from core.readers.files import read_file, read_text
from tests.readers.samples import AWAY, HOME, LINES, guardian, lines_of, match_file, table

TITLE = f"{HOME} v {AWAY}"
SHOT, GOAL, HEADER = (
    "Quill shoots wide of the post.",
    "GOAL! Roca curls it in.",
    "GOAL! Quill heads in at the far post.",
)
THREE = [("12", SHOT), ("23", GOAL), ("67", HEADER)]
SHEET = f"{HOME} XI: Hale, Kett, Okon, Bray, Fenn, Treg, Adey, Pard, Whit, Eller, Quill"


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Time,Match min,Text", ["19:57,12", "20:08,23", "21:09,67"]),
        ("Time,Game clock,Commentary", ["3:12,11:30", "3:23,22:10", "4:24,66:59"]),
        ("Timestamp,When,Message", ["2026-03-14 19:57:02,12'", "2026-03-14 20:08:40,23'", "2026-03-14 21:09:00,67'"]),
        ("No,Posted,Mark,Words", ["1,19:57,12", "2,20:08,23", "3,21:09,67"]),
        ("Half,Minute,Text", ["1,12", "1,23", "2,22"]),
        ("Period,Min,Text", ["1st half,12", "1st half,23", "2nd half,22"]),
        ("Period,Min,Text", ["1H,12", "1H,23", "2H,67"]),
        ("Half,Min,Text", ["First,12", ",23", "Second,22"]),
        ("Minute,Home,Away,Commentary", ["12,1,1", "23,1,1", "67,1,1"]),
        ("Minute,Event,Notes", ["12,", "23,Goal", "67,Goal"]),
        ("Minute,Event,What happened", ["12,", "23,goal", "67,goal"]),
        ("Date,Minute,Text", ["2026-03-14 23:27,12", "2026-03-14 23:38,23", "2026-03-15 00:39,67"]),
        ("Date,Minute,Text", ["14/03/2026 3:12 PM,12", "14/03/2026 3:23 PM,23", "14/03/2026 4:24 PM,67"]),
        ("Date,Minute,Text", ["2026-03-14T01:12Z,12", "2026-03-14T01:23Z,23", "2026-03-14T02:24Z,67"]),
        ("Time,Text", ["00:11:30", "00:22:10", "01:06:59"]),
    ],
)
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("step", [1, -1])
def test_the_cells_decide_what_a_column_is(header, cells, delimiter, step):
    rows = [[*before.split(","), text] for before, (_, text) in zip(cells, THREE, strict=True)]
    (record,) = read_text(table([[TITLE], header.split(","), *rows[::step]], delimiter), "log")
    assert (lines_of(record), record.match.home) == (THREE, HOME)


@pytest.mark.parametrize("step", [1, -1])
def test_a_running_score_joins_the_comment_at_which_it_changes(step):
    rows = [["12", "0", "0", SHOT], ["23", "0", "1", GOAL], ["67", "1", "1", HEADER]]
    (record,) = read_text(table([[TITLE], ["Minute", "Home", "Away", "Commentary"], *rows[::step]], ","), "log")
    assert (lines_of(record), record.match.home) == (
        [("12", SHOT), ("23", f"{GOAL} 0-1"), ("67", f"{HEADER} 1-1")],
        HOME,
    )


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Min,Event,Player,Team\n23,Goal,Roca,Verano", [("23", "Goal, Roca, Verano")]),
        (
            "Min,Event,Notes\n23,Goal,Roca curls it in.\n45,Half-time,",
            [("23", "Goal: Roca curls it in."), ("45", "Half-time")],
        ),
        (f"Time,Text\n19:57,12' {SHOT}\n20:08,23' {GOAL}", THREE[:2]),
        (f"Minute,Text\n12,{SHOT}\nFT,1-0 it ends.", [("12", SHOT), (None, "Full-time: 1-0 it ends.")]),
        (f"{SHEET}\nMinute,Text\n23,{GOAL}\n12,{SHOT}", [(None, SHEET), *THREE[:2]]),
        (f"| Min | Text |\n|:--|--:|\n| **12'** | {SHOT} |\n| 23' | **{GOAL}** |", THREE[:2]),
        (f"Min | | What\n--- | --- | ---\n12' | | {SHOT}\n23' | [](#ball) | {GOAL}", THREE[:2]),
    ],
)
def test_nothing_that_a_table_says_is_lost(text, lines):
    assert lines_of(read_text(text, "log", HOME, AWAY)[0]) == lines


def saved(tmp_path, document):
    document.save(tmp_path / "filed")
    return read_file(tmp_path / "filed")


@pytest.mark.parametrize("layout", ["paragraphs", "table", "table without header"])
def test_word(tmp_path, layout):
    document = docx.Document()
    document.add_heading(TITLE)
    if layout == "paragraphs":
        for minute, text in LINES:
            paragraph = document.add_paragraph(style="List Bullet")
            paragraph.add_run(f"{minute}’\t" if minute else "").bold = True
            paragraph.add_run(text)
    else:
        grid = document.add_table(0, 2)
        for row in [("Minute", "Commentary")] * (layout == "table") + LINES:
            for cell, text in zip(grid.add_row().cells, row, strict=True):
                cell.text = text or ""
    assert saved(tmp_path, document)[0].match == read_text(match_file(), "clean")[0].match


def test_word_s_tracked_changes_are_read_as_accepted(tmp_path):
    document = docx.Document()
    document.add_paragraph(TITLE)
    paragraph = document.add_paragraph("23' GOAL! ")
    for change, name in (("del", "Quill"), ("ins", "Roca")):
        paragraph._p.append(tracked := docx.oxml.OxmlElement(f"w:{change}"))
        tracked.append(paragraph.add_run(name)._r)
    paragraph.add_run(" curls it in.")
    assert lines_of(saved(tmp_path, document)[0]) == [("23", GOAL)]


@pytest.mark.parametrize(
    "minutes",
    [(12, 23.0, "67'"), (time(11, 30), time(22, 10), timedelta(hours=66, minutes=59))],
    ids=["plain", "clock"],
)
def test_excel(tmp_path, minutes):
    book = openpyxl.Workbook()
    book.active.title = "Contacts"
    book.active.append(["Name", "Phone"])
    book.active.append(["Pat", 123])
    sheet = book.create_sheet("Live")
    for row in [[], [None, TITLE], [None, "Date", "Minute", "Text"]]:
        sheet.append(row)
    for minute, (_, text) in zip(minutes, THREE, strict=True):
        sheet.append([None, datetime(2026, 3, 4), minute, text])
    (record,) = saved(tmp_path, book)
    assert (lines_of(record), record.match.away, record.match.date) == (THREE, AWAY, "2026-03-04")
    assert "Contacts" in " ".join(record.notes)


def test_a_document_that_unpacks_past_the_limit_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "MAX_DOCUMENT_BYTES", 1_000_000)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 1_000_001)
    (tmp_path / "large").write_bytes(packed.getvalue())
    with pytest.raises(MatchdeskError, match="limit of 1 MB"):
        read_file(tmp_path / "large")


def page(post, around="{}"):
    posts = around.format("\n".join(post.format(minute, text) for minute, text in THREE[::-1]))
    return (
        f"<!DOCTYPE html>\n<!-- saved from a browser --><html><head><title>{TITLE} LIVE | Harbour News</title>"
        "<style>p {color: red}</style></head><body><nav><a>Home</a> <a>90' Football</a></nav>"
        f"<script>goal(1)</script>{posts}<aside>5' Goal at Port Merrow</aside><footer>© 2026</footer></body></html>"
    )


@pytest.mark.parametrize(
    "markup",
    [
        page("<p><b>{}&#39;</b>\n {}</p>"),
        page("<li><span>{}'</span><span>{}</span></li>", "<main><ol>{}</ol></main><div>Cookies?</div>"),
        page("<article><header><time>20:08</time><h3>{} mins</h3></header><p>{}</p><button>Share</button></article>"),
        page("<div><div>{}</div><div><p>{}</p><figure><figcaption>Photo</figcaption></figure></div></div>"),
        page("<tr><td>{}</td><td><p>{}</p></td></tr>", "<table><tr><th>Min</th><th>Text</th></tr>{}</table>"),
        page("<tr><td>{}'</td><td><img src=x></td><td>{}</td></tr>", "<figure><table>{}</table></figure>"),
        page("{}' {}<br>"),
    ],
    ids=["paragraphs", "list", "articles", "boxes", "table", "table with icons", "breaks"],
)
def test_saved_pages(markup):
    archive = EmailMessage()
    archive["MIME-Version"] = "1.0"
    archive.add_related(markup, subtype="html", cte="quoted-printable")
    for text in (markup, archive.as_string()):
        (record,) = read_text(text, "page")
        assert (lines_of(record), record.match.home, record.match.away) == (THREE, HOME, AWAY)


def test_other_names_for_a_match_file_s_keys():
    lines = [{"Time": minute, "comment": text} for minute, text in THREE]
    sheets = {"Home": {"starting_xi": ["Ada Quill"], "subs": ["Jo Dunn"]}}
    data = {"homeTeam": HOME, "away_team": AWAY, "date": "Sat 14th Mar 2026", "comments": lines, "lineups": sheets}
    (record,) = read_text(json.dumps(data), "export")
    assert (lines_of(record), record.match.date, record.notes) == (THREE, "2026-03-14", ())
    assert record.match.home_sheet.bench == ("Jo Dunn",)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (match_file(date="03/04/2026"), "could mean two days"),
        (match_file(date="last week"), "last week"),
        (match_file(referee="Pat"), "referee"),
        (match_file([(None, SHOT)]), "No match minutes"),
        (match_file([("12", SHOT), ("2x3", GOAL)]), "2x3"),
        (match_file(home="Port Merrow"), f"--home {HOME} was not used"),
        (f"Minute,Text,Scorer\n23,{GOAL},Roca", "scorer"),
        (f"Filed by Pat\nMinute,Text\n23,{GOAL}", "Filed by Pat"),
    ],
)
def test_what_was_dropped_or_guessed_is_said(text, said):
    (note,) = read_text(text, "file", HOME, AWAY)[0].notes
    assert said in note


def test_a_guardian_search_with_one_blog_is_read_and_its_repeats_count_once():
    blog = json.loads(guardian())["response"]["content"] | {"type": "liveblog"}
    blog["blocks"]["body"] += blog["blocks"]["body"][2:4]
    results = [{"id": "world/wall", "type": "article", "webTitle": "Harbour wall rebuilt"}, blog]
    (record,) = read_text(json.dumps({"response": {"results": results}}), "search")
    assert (lines_of(record), len(record.notes)) == (LINES, 2)
    with pytest.raises(MatchdeskError, match="2 live blogs"):
        read_text(json.dumps({"response": {"results": [blog, blog | {"id": "football/live/y"}]}}), "search")


@pytest.mark.parametrize("retyped", ["ALDWICK ROVERS", "Aldwick Rovers.", "aldwick  rovers"])
def test_a_team_typed_another_way_on_one_row_does_not_split_the_match(retyped):
    rows = [f"Aldwick Rovers,Verano,5,{SHOT}", f"{retyped},Verano,20,{GOAL}", f"Aldwick Rovers,Verano,70,{HEADER}"]
    (record,) = read_text("\n".join(["home,away,minute,text", *rows]), "match.csv")
    assert (record.match.home, len(record.match.comments)) == ("Aldwick Rovers", 3)
