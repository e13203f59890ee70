"""Files as people and programs save them give what clean ones do."""

import json
import unicodedata

import pytest

from app.api import read_matches
from core.clubs.listing import read_members, split_at_bench
from core.readers.decoding import decode
from core.readers.files import read_text
from ml.research.evaluation.predictions import read_predictions
from tests.readers.samples import AWAY, HOME, LINES, WRITERS, lines_of, match_file, soccer, table, ucl

NAMES = ["Ada Tarrant", "José Ibáñez", "Cy O'Shea", "Piet van Aal"]


def read(text):
    (record,) = read_text(text, "file", HOME, AWAY)
    return record


def test_full_width_letters_are_letters():
    rows = [("Minute", "Event", "Notes"), ("２３", "Ｇｏａｌ", "GOAL! Roca curls it into the top corner.")]
    assert lines_of(read(table(rows))) == [("23", rows[1][2])]


@pytest.mark.parametrize("label", ["GOAL", "goal.", "ｇｏａｌ"])
def test_a_gold_event_in_any_case(label):
    text = ucl().replace(",goal,", f",{label},").replace(f"],{HOME}", f"],{HOME.upper()}")
    assert read(text).reference.events == read(ucl()).reference.events


@pytest.mark.parametrize("value", ["checked", 3, {"by": "me"}])
def test_a_stray_key_among_soccer_comments_is_no_comment(value):
    game = json.loads(soccer())
    game["0"]["commentary"]["status"] = value
    record = read(json.dumps(game))
    assert lines_of(record) == LINES and "status" in record.notes[0]


@pytest.mark.parametrize("details", ["# Exported: 2026-03-14\n# Source: Desk\n", "Generated on:\t14 March\n"])
@pytest.mark.parametrize("form", ["tsv without header", "csv", "apostrophes"])
def test_details_of_an_export_are_no_comments(form, details):
    record = read(details + WRITERS[form]())
    assert lines_of(record) == LINES and "Left out" in record.notes[0]


def test_a_first_row_in_capitals_is_a_comment_and_no_header():
    lines = [(None, LINES[0][1].upper()), *LINES[1:]]
    assert lines_of(read(table(lines, "\t"))) == lines


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_chinese_names_among_english(encoding):
    text = '{"type": "goal", "team": "away", "player": "芬泊秸蛾芬泊秸蛾芬泊秸", "player_off": "Cy O\'Shea"}\n' * 3
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "listing",
    [
        unicodedata.normalize("NFD", "\r".join(NAMES)),
        "\n".join(f"• {name} - DF" for name in NAMES),
        "\n".join(f"#{number} {name} (MF)" for number, name in enumerate(NAMES)),
        "Rovers (4-4-2): {}; {}, {}, {}. Manager: Ann Hale".format(*NAMES),
        "{}, {}\n{}, {}".format(*NAMES),
        "{}, {},\n{}, {},".format(*NAMES),
        "{},\n{},\n{}, {}".format(*NAMES),
        "\n".join(f"{name} (Nick, @nick)" for name in NAMES),
        "Goalkeepers\n{}\n\nDefenders:\n{}\n{}\n{}".format(*NAMES),
        table([(number, name, "Defender") for number, name in enumerate(NAMES)], "\t"),
        table([(f"{number}.0", *name.split(" ", 1)) for number, name in enumerate(NAMES)], "\t"),
        "Our squad\n" + table([("No", "Country", "Name"), *((1, f"Land {n}", x) for n, x in enumerate(NAMES))], ";"),
        table([("Surname", "First name"), *(name.split(" ", 1)[::-1] for name in NAMES)]),
    ],
)
def test_a_pasted_team_sheet_gives_its_players(listing):
    assert [member.name for member in read_members(listing)] == NAMES


def test_substitutes_pasted_with_the_starters():
    parts = split_at_bench("{}, {}. Subs: {}, {}.".format(*NAMES))
    assert [[member.name for member in read_members(part)] for part in parts] == [NAMES[:2], NAMES[2:]]


def test_predictions_are_read_as_any_other_text(tmp_path):
    line = json.dumps({"text": unicodedata.normalize("NFD", "Ibáñez\xa0scored.")})
    (path := tmp_path / "theirs.jsonl").write_bytes(f"```json\r{line}\r```\r".encode())
    records = [read(match_file())]
    assert read_predictions(path, records, records) == [{"text": "Ibáñez scored."}]


def test_python_callers_are_told_what_was_dropped(tmp_path):
    (path := tmp_path / "match.json").write_text(match_file(weather="wet"), encoding="utf-8")
    with pytest.warns(UserWarning, match="weather"):
        read_matches(path)
    told = []
    (match,) = read_matches(path, on_note=lambda *pair: told.append(pair))
    assert [(about, "weather" in note) for about, note in told] == [(match, True)]


def test_a_list_copied_from_a_page_s_source():
    assert lines_of(read("".join(f"<li><b>{m}'</b><p>{t}</p></li>" for m, t in LINES[1:]))) == LINES[1:]


def test_given_teams_that_the_title_contradicts_are_pointed_out():
    (note,) = read("Aldwick v Harwell Town\n" + WRITERS["apostrophes"]()).notes
    assert AWAY in note and "Harwell Town" in note
