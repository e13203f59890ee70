import gzip
import json
from dataclasses import replace

import pytest

from core.clock import Minute
from core.match import Comment, Match, TeamSheet
from core.readers.demo import demo_paths
from core.readers.files import read_file, read_text
from core.readers.guardian import read_guardian
from core.readers.match_file import match_file_json
from tests.readers.samples import AWAY, HOME, LINES, WRITERS, lines_of, match_file, soccer, table, ucl


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("step", [1, -1], ids=["oldest first", "newest first"])
def test_every_format_gives_the_same_match_in_either_order(name, step):
    (record,) = read_text(WRITERS[name](LINES[::step]), "match")
    assert (record.match.home, record.match.away) == (HOME, AWAY)
    assert lines_of(record) == LINES


@pytest.mark.parametrize("name", ["match file", "csv", "apostrophes"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_saved_files_read_like_clean_ones(tmp_path, name, encoding, pack):
    path = tmp_path / "match.dat"
    path.write_bytes(pack("\r\n".join(WRITERS[name]().splitlines()).encode(encoding)))
    assert read_file(path)[0].match == read_text(match_file(), "clean")[0].match


@pytest.mark.parametrize("wrapping", ["<html><body><pre>{}</pre></body></html>", "```json\n{}\n```\n"])
def test_json_is_taken_out_of_a_browser_page_or_a_code_fence(wrapping):
    assert lines_of(read_text(wrapping.format(match_file()), "saved")[0]) == LINES


def test_ids_follow_the_content_or_the_feed():
    texts = [match_file(), match_file(report="Aldwick won."), match_file(LINES[1:]), WRITERS["espn"]()]
    first, with_report, shorter, feed = (read_text(text, "match")[0].match.id for text in texts)
    assert first == with_report != shorter
    assert feed == "espn:12"


@pytest.mark.parametrize("layout", ["[{}, {}]", "{}\n\n{}\n"], ids=["list", "lines"])
def test_a_file_holds_many_matches(layout):
    records = read_text(layout.format(match_file(report="Aldwick won."), match_file(home="Port Merrow")), "season")
    assert [(r.match.home, r.reference.report) for r in records] == [(HOME, "Aldwick won."), ("Port Merrow", None)]


def test_match_file_json_is_the_inverse_of_the_reader():
    comments = (Comment("a", None, "Hello."), Comment("b", Minute(45, 2), "Quill scores."))
    match = Match("", HOME, AWAY, comments, TeamSheet(("Ada Quill",), ("Jo Dunn",)), None, "2026-03-14", "Cup", "Quay")
    match = replace(match, attendance=900, first_leg=(0, 1), aliases=(("away", "The Suns"),))
    assert replace(read_text(json.dumps(match_file_json(match)), "saved")[0].match, id="") == match


@pytest.mark.parametrize(
    ("written", "date"),
    [("14/03/2026", "2026-03-14"), ("14 March 2026", "2026-03-14"), ("2026-03-04T15:00Z", "2026-03-04")]
    + [("03/04/2026", None)],
)
def test_dates_are_read_unless_ambiguous(written, date):
    assert read_text(match_file(date=written), "match")[0].match.date == date


def test_without_minutes_the_order_comes_from_the_stages_of_the_match():
    bare = [(None, text) for _, text in LINES]
    assert lines_of(read_text(match_file(bare[::-1]), "match")[0]) == bare
    unmarked = [(None, "Quill shoots wide."), (None, "Roca clears.")]
    assert lines_of(read_text(match_file(unmarked), "match")[0]) == unmarked


def test_gold_events_point_at_their_comment_in_either_order():
    (record,) = read_text(ucl(), "ucl")
    assert record == read_text(ucl(LINES[::-1]), "ucl")[0]
    assert record.reference.events[0].comment_id == record.match.comments[2].id
    assert (record.match.date, record.reference.score) == ("2026-03-04", (1, 0))


def test_soccer_states_become_gold_events():
    states = {
        "23": {"home": {}, "guest": {"goal": ["Inés Roca"]}, "cumulative_score": [1, 0]},
        "70": {"home": {"swap": [["Bo Marsh", "Jo Dunn"]]}, "guest": {}, "cumulative_score": [1, 0]},
    }
    (record,) = read_text(soccer(states=states, home_lineup=[["7", "Bo Marsh"]], score="1-0"), "soccer")
    own_goal, change = record.reference.events
    assert (own_goal.team, own_goal.own_goal, own_goal.comment_id) == ("away", True, record.match.comments[2].id)
    assert (change.player, change.player_off, change.comment_id) == ("Jo Dunn", "Bo Marsh", None)


def test_a_table_is_split_by_its_team_columns():
    rows = [("home", "away", "min", "text"), ("A", "B", 1, "Off."), ("", "", 9, "Wide."), ("C", "D", 2, "Over.")]
    assert [(r.match.home, len(r.match.comments)) for r in read_text(table(rows), "day")] == [("A", 2), ("C", 1)]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("minute,text\n3,Quill shoots, but wide.\n", [("3", "Quill shoots, but wide.")]),
        ("minute,text\nThe teams are out.\n3,Wide.\n", [(None, "The teams are out."), ("3", "Wide.")]),
        ('minute\ttext\n3\t"Wide" says Quill.\n', [("3", '"Wide" says Quill.')]),
        ("minute,added,text\n45,2,Wide.\n", [("45+2", "Wide.")]),
        ("time,text\n19:30,Hello.\n20:15,Wide.\n", [(None, "Hello."), (None, "Wide.")]),
        ("time,text\n00:30,Off.\n20:15,Wide.\n", [("1", "Off."), ("21", "Wide.")]),
    ],
)
def test_tables_typed_by_hand(text, lines):
    assert lines_of(read_text(text, "notes", HOME, AWAY)[0]) == lines


def test_guardian_blocks_keep_their_ids_titles_and_line_breaks():
    blocks = [
        {
            "id": "b2",
            "title": "GOAL! Aldwick 1-0 Verano (Quill 45+2 pen)",
            "bodyHtml": "<p>Cool.</p><figure>X</figure>",
        },
        {"id": "b1", "bodyHtml": "<p><b>45 min +1:</b> Penalty!<br>Roca <i>trips</i> Marsh.</p> <p>Clumsy.</p>"},
    ]
    match = read_guardian({"id": "x", "webTitle": "Aldwick v Verano: Cup – live", "blocks": {"body": blocks}}).match
    assert (match.id, match.home, match.away, match.competition) == ("guardian:x", "Aldwick", "Verano", "Cup")
    assert match.comments == (
        Comment("b1", Minute(45, 1), "Penalty!\nRoca trips Marsh.\nClumsy."),
        Comment("b2", Minute(45, 2), "GOAL! Aldwick 1-0 Verano (Quill 45+2 pen)\nCool."),
    )


def test_guardian_blocks_are_found_in_a_body_field():
    body = '<div id="block-b1" class="block"><div class="block-elements"><p>3 min: Wide.</p></div></div>'
    match = read_guardian({"id": "x", "webTitle": "Aldwick v Verano", "fields": {"body": body}}).match
    assert match.comments == (Comment("b1", Minute(3), "Wide."),)


def test_the_demos_are_full_matches_with_references():
    cup, league = (read_file(path)[0] for path in demo_paths())
    for record in cup, league:
        assert len(record.match.comments) >= 85
        assert len(record.match.home_sheet.starters) == len(record.match.away_sheet.starters) == 11
        assert record.reference.report
    goals = [event.team for event in league.reference.events if event.type == "goal"]
    assert (goals.count("home"), goals.count("away")) == league.reference.score
    assert all(event.comment_id for event in league.reference.events)


@pytest.mark.parametrize("space", ["\xa0", "\\u00a0"])
def test_hard_spaces_read_as_spaces(space):
    assert lines_of(read_text(match_file().replace("Quill ", f"Quill{space}"), "pasted")[0]) == LINES
