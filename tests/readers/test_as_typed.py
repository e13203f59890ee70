"""Clocks, titles and rows as people type them. The matches are invented."""

import pytest

from core.readers.files import read_text

PLAYED = "1' Kick-off.\n23' Goal! Roca scores.\n45' Half-time.\n67' Quill is booked.\n90' Full-time.\n"


def comments(text):
    (record,) = read_text(text, "file", "Aldwick", "Verano")
    return record.match.comments


def minutes(text):
    return " ".join(str(comment.minute or "-") for comment in comments(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("23' Goal! Quill scores.\n1 - 0 Aldwick\n30' Roca is booked.\n5 min to go.", "23 - 30 -"),
        ("5 - 2 shots go wide.\n9 - Quill scores.", "5 9"),
        ("88' Quill shoots wide.\n90+' Goal! Roca scores.\n90+ Full-time.", "88 90 90"),
        ("5' A shot.\n45' Half-time.\n12' Earlier, Marsh was booked.\n46' A shot.\n52' A save.", "5 12 45 46 52"),
        ("1' Kick-off.\n20' A shot.\n30' Half-time.\n41' A goal.\n60' Full-time.", "1 20 30 41 60"),
        ("minute,half,text\n30,1,Roca shoots wide\n41,2,We go again\n78,2,Quill scores late", "30 41 78"),
        ("minute,half,text\n10,1,Roca shoots wide\n20,2,A corner is won\n40,2,Quill scores late", "10 65 85"),
        (f"{PLAYED}Extra time\n3' Quill shoots.\n14' Quill scores.\n4' Roca shoots.", "1 23 45 67 90 - 93 104 109"),
        (
            PLAYED + "Penalties\n" + "".join(f"{n}. Taker {n} scores.\n" for n in range(1, 9)),
            "1 23 45 67 90" + " -" * 9,
        ),
    ],
)
def test_what_is_a_minute(text, expected):
    assert sorted(minutes(text).split()) == sorted(expected.split())


def test_a_row_with_an_event_and_no_comment_is_kept():
    rows = "Minute,Event,Player,Comment\n5,Shot,Quill,He heads over from a corner\n30,Goal,Paz,\n"
    assert [comment.text for comment in comments(rows)][1:] == ["Goal, Paz"]


@pytest.mark.parametrize(
    ("before", "home", "away"),
    [
        ("", "Man. Utd", "Sheff. Wed"),
        ("", "Atl. Verano", "R. Sociedad"),
        ("", "Aldwick F.C.", "Verano F.C."),
        ("Group A. ", "Aldwick", "St. Mary"),
    ],
)
def test_a_club_with_a_full_stop_in_its_name(before, home, away):
    (record,) = read_text(f"{before}{home} v {away}\n{PLAYED}", "file")
    assert (record.match.home, record.match.away) == (home, away)
