import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import limits
from core.errors import MatchdeskError
from core.readers import decoding, json_formats
from core.readers.files import read_file, read_text
from tests.loopback import espn_summary
from tests.readers.samples import AWAY, HOME, WRITERS, lines_of, match_file

CHINESE = "上半场比赛开始，主队从左向右进攻"
BAD = {
    "empty": b" \n",
    "binary data": bytes(range(256)) * 8,
    "JSON is cut off": match_file()[:-20].encode(),
    "gzip file is cut off": gzip.compress(match_file().encode())[:-20],
    "table is cut off": b'minute,text\n3,"Quill shoots, and',
    "not valid .*line 2": b'{"home": "A"}\n{"home": B}',
    "Office document": b"PK\x03\x04rest",
    "web page": b"<!DOCTYPE html><html><body><p>Sign in</p></body></html>",
    "keys: name, version": b'{"name": "x", "version": 1}',
    "it has: name, age": b"name,age\nAda,31\n",
    "ESPN scoreboard": b'{"leagues": [], "events": []}',
    "ESPN summary lacks the field 'competitions'": b'{"header": {}}',
    "match 2: away: Field required": f'[{match_file()}, {{"home": "A", "commentary": []}}]'.encode(),
    "no commentary": match_file([]).encode(),
    "both teams": match_file(away=HOME).encode(),
    "English models only": f"{CHINESE},1,0-0\n".encode(),
    "in Chinese": json.dumps([{"commentary": [["1'", CHINESE, "0-0"]], "news": CHINESE}]).encode(),
    "levels of nesting": b"[" * (limits.MAX_JSON_DEPTH + 10),
    "comments in a match": b"3' Wide.\n" * (limits.MAX_COMMENTS + 1),
    "characters in a comment": b"3' " + b"Wide. " * limits.MAX_COMMENT_CHARACTERS,
    "characters in a name": match_file(home="A" * (limits.MAX_NAME_CHARACTERS + 1)).encode(),
}


@pytest.mark.parametrize("cause", BAD)
def test_the_message_names_the_file_and_the_cause(tmp_path, cause):
    path = tmp_path / "input.dat"
    path.write_bytes(BAD[cause])
    with pytest.raises(MatchdeskError, match=rf"input\.dat: .*{cause}"):
        read_file(path)


@pytest.mark.parametrize("name", ["absent.json", ""])
def test_a_missing_file_or_a_folder(tmp_path, name):
    with pytest.raises(MatchdeskError, match="cannot be read"):
        read_file(tmp_path / name)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_size_limit_holds_before_and_after_gzip(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(decoding, "MAX_FILE_BYTES", limits.MEGABYTE)
    path = tmp_path / "large"
    path.write_bytes(pack(b"a" * (limits.MEGABYTE + 1)))
    with pytest.raises(MatchdeskError, match="limit of 1 MB"):
        read_file(path)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.sampled_from(list(WRITERS)),
    st.integers(0, 900),
    st.integers(0, 30),
    st.text("\"',;\t\n{}[]:019+- aé", max_size=4) | st.just("null"),
)
def test_damaged_text_gives_a_match_or_a_message(name, start, length, inserted):
    text = WRITERS[name]()
    start %= len(text)
    try:
        records = read_text(text[:start] + inserted + text[start + length :], "damaged")
    except MatchdeskError as error:
        assert str(error).startswith("damaged: ")
    else:
        assert all(record.match.id and record.match.home and record.match.away for record in records)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.sampled_from(["match file", "csv", "semicolons", "apostrophes", "min", "own line"]),
    st.dictionaries(st.integers(1, 120), st.text("ABÉ ,;'\"-2", max_size=20), min_size=2, max_size=8),
    st.sampled_from([1, -1]),
)
def test_any_commentary_survives_writing_and_reading(name, comments, step):
    lines = [(str(minute), f"Quill {text}.") for minute, text in sorted(comments.items())]
    assert lines_of(read_text(WRITERS[name](lines[::step]), "match", HOME, AWAY)[0]) == lines


SHOT, FOUL = "Quill shoots wide of the post.", "Roca is booked for a foul."


@pytest.mark.parametrize("delimiter", [",", ", ", ";", "\t", "|"])
@pytest.mark.parametrize("title", ["", "Harbour Cup commentary\n\n"])
@pytest.mark.parametrize(
    ("lacking", "rows"),
    [
        ("time", [("text", "player"), (SHOT, "Quill"), (FOUL, "Roca")]),
        ("time", [("", "Commentary"), ("0", SHOT), ("1", FOUL)]),
        ("time", [("text", "home score"), (SHOT, "0"), (FOUL, "0")]),
        ("time", [("Comment (full)", "Kick-off team name"), (SHOT, "Aldwick"), (FOUL, "Aldwick")]),
        ("text", [("minute", "player"), ("3", "Quill"), ("9", "Roca")]),
        ("text", [("Min.", "match"), ("3", f"{HOME} v {AWAY}"), ("9", f"{HOME} v {AWAY}")]),
    ],
)
def test_a_table_is_told_which_column_it_lacks(lacking, rows, title, delimiter):
    with pytest.raises(MatchdeskError, match=f"needs a {lacking} column \\(it has: "):
        read_text(title + "\n".join(map(delimiter.join, rows)), "table")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"text\n{SHOT}\n{FOUL}", "needs a time column"),
        ("minute\n3\n9", "needs a text column"),
        (f"{SHOT},Quill\n{FOUL},Roca\n{SHOT},Quill", "no column that holds minutes"),
        ("3,Quill,1-0\n9,Roca,1-1\n20,Quill,2-1", "no column that holds commentary"),
    ],
)
def test_so_is_one_with_a_single_column_or_no_header(text, cause):
    with pytest.raises(MatchdeskError, match=cause):
        read_text(text, "table")


@pytest.mark.parametrize("value", ["[]", "{}", "0", '"a"', '{"a":[]}'])
def test_json_made_of_tiny_values_is_refused_unparsed(monkeypatch, value):
    monkeypatch.setattr(json_formats, "_FEW_MARKS", 100)
    monkeypatch.setattr(json_formats, "from_json", lambda _: pytest.fail("It was parsed."))
    with pytest.raises(MatchdeskError, match="commas and brackets"):
        read_text(f'{{"commentary": [{",".join([value] * 500)}]}}', "dense")


def test_the_densest_real_json_is_read(monkeypatch):
    monkeypatch.setattr(json_formats, "_FEW_MARKS", 100)
    side = {name: [] for name in ("goal", "assist", "yellow_card", "red_card", "swap")}
    states = {str(minute): {"home": side, "guest": side, "cumulative_score": [0, 0]} for minute in range(90)}
    text = json.dumps(json.loads(WRITERS["soccer"](states=states)), separators=(",", ":"))
    assert read_text(text, "season")[0].reference.events == ()


@pytest.mark.parametrize("value", ["7", "[1]", "true"])
@pytest.mark.parametrize(
    ("text", "field"),
    [
        (WRITERS["espn"](), f'"{HOME}"'),
        (json.dumps(espn_summary([("1'", SHOT)])), '"Harbour Cup"'),
        (WRITERS["guardian"](), '"football/live/x"'),
        (WRITERS["soccer"](report="Won."), '"Won."'),
        (WRITERS["goal"]().replace('"id"', '"comp_title": "Cup", "id"'), '"Cup"'),
    ],
    ids=["team", "league", "blog", "report", "competition"],
)
def test_a_field_that_should_be_text(text, field, value):
    with pytest.raises(MatchdeskError, match="wrong type"):
        read_text(text.replace(field, value), "odd")


@pytest.mark.parametrize("name", ["match file", "apostrophes"])
def test_half_an_emoji_in_pasted_text_is_dropped(name):
    assert lines_of(read_text(WRITERS[name]([("3", "Wide!\ud83d")]), "pasted", HOME, AWAY)[0]) == [("3", "Wide!")]


@pytest.mark.parametrize("aliases", [["Suns"] * (limits.MAX_ALIASES + 1), ["S" * (limits.MAX_NAME_CHARACTERS + 1)]])
def test_aliases_have_limits(aliases):
    with pytest.raises(MatchdeskError, match="over the limit"):
        read_text(match_file(aliases={"away": aliases}), "names")
