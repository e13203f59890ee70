import csv
import errno
import json
import os
from dataclasses import replace
from io import BytesIO, StringIO
from pathlib import Path

import docx
import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from markdown_it import MarkdownIt
from referencing import Registry

from core.copy.pieces import Piece
from core.errors import MatchdeskError
from core.exports.events import events_csv
from core.exports.formats import SUFFIXES, check_suffix, export, html_fragment, render
from core.files import write_file
from core.match import Comment

from .sample import ARTICLE, MATCH, STATE, article_of

AWKWARD = "<script>alert(1)</script> *x* _y_ `z` [a](b) ~~c~~ &amp; \\ =1+1 #"
MARKDOWN = MarkdownIt("commonmark").enable(["strikethrough", "table"])


def html_lines(html):
    soup = BeautifulSoup(html, "html.parser")
    assert {tag.name for tag in (soup.article or soup).find_all()} <= {"h1", "h2", "p", "ul", "li", "strong", "em"}
    return [tag.get_text() for tag in soup.find_all(["h1", "h2", "p", "li"])]


def lines_seen(content, suffix):
    """What a reader of the file sees."""
    if suffix == ".docx":
        return [paragraph.text for paragraph in docx.Document(BytesIO(content)).paragraphs]
    text = content.decode()
    if suffix == ".json":
        item = json.loads(text)
        plain, html = (body["value"] for body in item["bodies"])
        assert html_lines(html) == list(filter(None, plain.split("\n")))
        return [item["headlines"][0]["value"], *html_lines(html)]
    if suffix == ".txt":
        return list(filter(None, text.split("\n")))
    return html_lines(MARKDOWN.render(text) if suffix == ".md" else text)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_format_holds_the_article(tmp_path, suffix):
    path = tmp_path / f"report{suffix.upper()}"
    export(path, ARTICLE, STATE, MATCH)
    assert lines_seen(path.read_bytes(), suffix) == [ARTICLE.headline, *ARTICLE.paragraphs]
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(("suffix", "box"), [(".txt", True), (".json", False)])
def test_a_venue_that_only_the_commentary_gives_is_exported(suffix, box):
    state, match = replace(STATE, venue="Mill Lane"), replace(MATCH, venue=None)
    assert b"Mill Lane" in render(ARTICLE, state, match, suffix, facts_box=box)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_the_facts_box(suffix):
    assert lines_seen(render(ARTICLE, STATE, MATCH, suffix, facts_box=True), suffix)[3:] == [
        "Match facts",
        "Result: Aldwick 2-1 Verano",
        "Aggregate: 3-1",
        "Aldwick goals: Ada Quill 45+2 (penalty), Inés Roca 50 (own goal)",
        "Verano goals: Unknown player",
        "Verano red cards: Inés Roca 88 (second yellow)",
        "Aldwick line-up: Ada Quill, Bo Marsh (Cy Tarn 60, Di Wold 85)",
        "Aldwick bench: Cy Tarn, Di Wold",
        "Verano line-up: Inés Roca",
        "Venue: Quay Road",
        "Attendance: 4,210",
    ]


def test_an_unfinished_match_has_no_result():
    assert b"Latest: Aldwick 2-1" in render(ARTICLE, replace(STATE, phase="second_half"), MATCH, ".txt", True)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_markup_and_control_characters_stay_text(suffix):
    text = f"{AWKWARD}\x00\x1b\x0b\u202e\ud800\uffff"
    openings = ["1. FC Aldwick", "- one", "> two", "---", "+ three"]
    content = render(article_of(text * 5, text, *openings), STATE, replace(MATCH, home=text), suffix, True)
    lines = lines_seen(content, suffix)
    assert lines[:7] == [" ".join([AWKWARD] * 5), AWKWARD, *openings]
    assert f"{AWKWARD} bench: Cy Tarn, Di Wold" in lines


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.text("a1 .)-+=*_`~$<>&;#![](|\\:", min_size=1, max_size=12).map(lambda t: " ".join(t.split())).filter(bool))
def test_markdown_shows_any_text_as_typed(text):
    assert lines_seen(render(article_of(text, text), STATE, MATCH, ".md"), ".md") == [text, text]


def test_the_clipboard_fragment_is_escaped():
    assert html_lines(html_fragment(article_of(AWKWARD, AWKWARD), STATE, MATCH)) == [AWKWARD, AWKWARD]


def test_ninjs_is_valid():
    schema = json.loads((Path(__file__).parent / "schemas" / "ninjs-schema_2.2.json").read_bytes())
    item = json.loads(render(ARTICLE, STATE, MATCH, ".json", facts_box=True))
    Draft202012Validator(schema, registry=Registry()).validate(item)  # an empty registry fetches nothing
    assert item["uri"] == "urn:matchdesk:file:one%20two"
    assert item["people"] == [{"name": "Ada Quill"}, {"name": "Inés Roca"}]


def rows_of(content):
    return list(csv.DictReader(StringIO(content.decode("utf-8-sig"))))


def test_events_as_csv():
    penalty, own_goal, *others = rows_of(events_csv(STATE, MATCH))
    assert (penalty["minute"], penalty["comment"], penalty["comment_text"]) == ("45+2", "0", MATCH.comments[0].text)
    assert (own_goal["team_name"], own_goal["player"], own_goal["own_goal"]) == ("Verano", "Inés Roca", "True")
    assert len(others) == 4


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-1", "@SUM(1)", "\t=1+1", "\x00 =1+1"])
def test_csv_cells_are_never_formulas(formula):
    state = replace(STATE, events=(replace(STATE.events[0], player=formula),))
    (row,) = rows_of(events_csv(state, replace(MATCH, home=formula, comments=(Comment("a", None, formula),))))
    assert row["player"] == row["team_name"] == row["comment_text"] == "'" + formula.lstrip("\x00\t ")


@pytest.mark.parametrize(("name", "cause"), [("a.pdf", "must end in"), ("no/a.md", "not exist"), ("b.md", "a folder")])
def test_a_bad_destination_is_refused_early(tmp_path, name, cause):
    (tmp_path / "b.md").mkdir()
    with pytest.raises(MatchdeskError, match=cause):
        check_suffix(tmp_path / name)


def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch):
    def no_space(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "report.md"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", no_space)
    with pytest.raises(MatchdeskError, match="report.md: No space left"):
        write_file(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX modes and links")
def test_writing_keeps_a_link_and_the_mode(tmp_path):
    real, link = tmp_path / "real.md", tmp_path / "link.md"
    real.touch(0o600)
    link.symlink_to(real)
    write_file(link, b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (True, b"new", 0o600)


@pytest.mark.parametrize("suffix", [suffix for suffix in SUFFIXES if suffix != ".json"])
@pytest.mark.parametrize("typed", ["", "by "])
def test_the_standfirst_and_byline_follow_the_headline(suffix, typed):
    article = replace(ARTICLE, standfirst=AWKWARD, byline=f"{typed}Jo <Penn>")
    lines = lines_seen(render(article, STATE, MATCH, suffix), suffix)
    assert lines == [ARTICLE.headline, AWKWARD, "By Jo <Penn>", *ARTICLE.paragraphs]
    assert html_lines(html_fragment(article, STATE, MATCH)) == lines


def test_ninjs_has_the_standfirst_and_byline_and_tells_pieces_apart():
    article = replace(ARTICLE, standfirst="A late winner.", byline="By Jo Penn")
    first, flash = (json.loads(render(article, STATE, MATCH, ".json", piece=piece)) for piece in (None, Piece("f")))
    assert (flash["by"], flash["descriptions"][0]["value"]) == ("Jo Penn", "A late winner.")
    assert first["uri"] != flash["uri"]
