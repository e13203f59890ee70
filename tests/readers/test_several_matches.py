"""A file that was not cleared between matches."""

import pytest

from core.readers.files import read_text
from tests.readers.samples import AWAY, HOME, LINES, WRITERS, lines_of

NEXT = [
    (None, "Hello and welcome to Fenner Park."),
    ("2", "Tarrant has an early shot."),
    ("31", "GOAL! Lund puts Harwell ahead."),
    ("90", "Full-time: Harwell Town 1-0 Aldwick Rovers"),
]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("form", ["apostrophes", "own line", "csv", "tsv without header"])
def test_each_match_is_read_apart(form, step):
    records = read_text(WRITERS[form]([*LINES, *NEXT][::step]), "season")
    assert [lines_of(record) for record in records] == [LINES, NEXT]
    assert [record.match.home for record in records] == [HOME, "Harwell Town"]
    assert any("several matches" in note for note in records[0].notes)


def test_matches_without_minutes_are_read_apart():
    text = "{0} v {1}\nKick-off at {0}.\nHalf-time: {0} 0-0 {1}\nFull-time: {0} 0-0 {1}\n"
    records = read_text(text.format(HOME, AWAY) + text.format("Harwell", HOME), "season")
    assert [(r.match.home, len(r.match.comments)) for r in records] == [(HOME, 3), ("Harwell", 3)]


def test_extra_time_on_a_clock_of_its_own_is_counted_on():
    after = [("1", "Kick-off in extra time."), ("15", "Half-time in extra time."), ("24", "Quill scores.")]
    (record,) = read_text(WRITERS["apostrophes"]([*LINES, *after]), "one")
    assert ("114", "Quill scores.") in lines_of(record) and len(record.match.comments) == len(LINES) + 3


@pytest.mark.parametrize(
    ("after", "is_noted"),
    [
        (LINES, False),
        ([(None, "Next up: Harwell Town v Aldwick Rovers"), (None, "Hale says that he is proud.")], False),
        ([("23", "A correction: the goal was Marsh's.")], True),
    ],
)
def test_afterthoughts_stay_with_their_match(after, is_noted):
    (record,) = read_text(WRITERS["apostrophes"]([*LINES, *after]), "one")
    assert set(lines_of(record)) == {*LINES, *after}
    assert any("clock goes back" in note for note in record.notes) == is_noted


def test_one_late_minute_typed_for_an_early_one_ends_no_match():
    minutes = (1, 12, 30, 83, 39, 41, 44)
    text = "".join(f"{minute}' Comment number {minute}.\n" for minute in minutes)
    (record,) = read_text(f"{HOME} v {AWAY}\n{text}Half-time: 0-0\n46' Back under way.\n", "one")
    assert len(record.match.comments) == len(minutes) + 2


@pytest.mark.parametrize("end", ["62' Match abandoned, waterlogged pitch.", "70' That's it, all over."])
def test_a_match_that_ended_early_is_not_joined_by_the_next(end):
    first = f"{HOME} v {AWAY}\n1' Kick-off.\n20' A corner.\n50' A shot.\n{end}\n"
    records = read_text(first + f"Harwell v {HOME}\n1' Kick-off at Harwell.\n4' Wide.\n9' Over.\n", "season")
    assert [len(record.match.comments) for record in records] == [4, 3]


def test_talk_of_an_abandonment_ends_no_match():
    text = f"{HOME} v {AWAY}\nThe first match was abandoned in January.\nTeam news soon.\nKick-off.\nHalf-time: 0-0\n"
    assert len(read_text(text, "one")) == 1


TRAILERS = [
    "Next up: Brook v Aldwick Rovers",
    "UP NEXT - Brook vs Aldwick Rovers",
    "Coming up on Tuesday: Brook v Aldwick Rovers",
    "Brook v Aldwick Rovers (next Saturday)",
    "Next up:\nBrook v Aldwick Rovers",
    "Next fixtures:\nBrook v Aldwick Rovers\nFenn v Sporting Verano",
]
PROUD = (None, "Hale is proud.")


@pytest.mark.parametrize("trailer", TRAILERS)
@pytest.mark.parametrize("title", [[], [(None, "Harwell Town v Aldwick Rovers")]])
@pytest.mark.parametrize("after", [[], [PROUD]])
def test_a_look_ahead_is_no_heading(trailer, title, after):
    first = [*LINES, (None, trailer), *after]
    records = read_text(WRITERS["apostrophes"]([(None, f"{HOME} v {AWAY}"), *first, *title, *NEXT]), "season")
    assert [lines_of(record) for record in records] == [first, NEXT]
    assert [record.match.home for record in records] == [HOME, "Harwell Town"]


@pytest.mark.parametrize("after", [("23", "A correction: the goal was Marsh's."), (None, "Half-time at Fenn: 0-0")])
def test_a_look_ahead_makes_no_match_of_an_afterthought(after):
    lines = [*LINES, (None, TRAILERS[0]), after]
    assert [lines_of(record) for record in read_text(WRITERS["apostrophes"](lines), "one")] == [lines]


def test_a_look_ahead_before_the_whistle_leaves_the_whistle_in_its_match():
    first = [*LINES[:-1], (None, TRAILERS[0]), (None, LINES[-1][1]), PROUD]
    assert [lines_of(one) for one in read_text(WRITERS["apostrophes"]([*first, *NEXT]), "season")] == [first, NEXT]


def test_a_look_ahead_at_the_top_of_a_newest_first_text_is_no_title():
    lines = [*LINES, (None, TRAILERS[0])]
    (record,) = read_text(WRITERS["apostrophes"](lines[::-1]), "one")
    assert (record.match.home, lines_of(record)) == (HOME, lines)


@pytest.mark.parametrize("form", ["apostrophes", "csv"])
def test_a_look_ahead_names_a_next_match_that_nothing_else_does(form):
    first, second = [*LINES, (None, TRAILERS[0]), PROUD], [("2", "Wide."), ("9", "Over."), ("14", "Saved.")]
    records = read_text(WRITERS[form]([*first, *second]), "season")
    assert [(record.match.home, lines_of(record)) for record in records] == [(HOME, first), ("Brook", second)]
