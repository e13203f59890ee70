"""Clocks, titles and rows as people type them. The matches are invented."""

import pytest

from core.errors import MatchdeskError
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


@pytest.mark.parametrize(
    ("stamps", "expected"),
    [
        ("12'|45'|+2'|67'|90'|+ 3'", "12 45 45+2 67 90 90+3"),
        ("11:30|45:00+1:30|66:20|90+2:40", "12 45+2 67 90+3"),
        ("Min 12|Min 45+2|'67|'90", "12 45+2 67 90"),
        ("0:12|0:45|1:07|1:30", "12 45 67 90"),
        ("00:10:00|01:30:00|44:30:00|89:40:00", "1 2 45 90"),
    ],
)
@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(("header", "gap"), [("", " "), ("minute,text\n", ",")])
def test_clocks_are_read_alike_in_text_and_tables(stamps, expected, step, header, gap):
    *played, last = stamps.split("|")
    lines = [f"{stamp}{gap}Quill has had {n} shots." for n, stamp in enumerate(played)] + [f"{last}{gap}Full-time."]
    assert minutes(header + "\n".join(lines[::step])) == expected


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("12' A shot.\n35 mins great save from Lowe\n40' A corner.", "35 mins great save"),
        ("12' A shot.\n+2' A save.\n60' A corner.", "+2'"),
        ("minute,text\n12,A shot goes wide.\n45:10+1:30,A save is made.", "45:10+1:30"),
        ("0:12 A shot.\n1:07 A save.", "minutes and seconds"),
    ],
)
def test_a_doubtful_minute_is_noted(text, said):
    (note,) = read_text(text, "file", "Aldwick", "Verano")[0].notes
    assert said in note


@pytest.mark.parametrize(
    "cue", ["{n}\n00:0{n}:10,000 --> 00:0{n}:14,000\n", "0{n}:10.000 --> 0{n}:14.000 align:start\n"]
)
def test_subtitles_without_minutes_are_refused(cue):
    with pytest.raises(MatchdeskError, match="subtitles"):
        comments("".join(f"{cue.format(n=n)}Quill shoots wide.\n\n" for n in range(1, 5)))


def test_two_goals_in_a_minute_with_their_own_descriptions_both_stay():
    assert minutes("12' A corner.\n90' GOAL!\nQuill taps in.\n90' GOAL!\nMarsh wins it.") == "12 90 - 90 -"


def test_a_goal_repeated_with_its_score_is_a_copy():
    heading = "12' GOAL! Aldwick 1-0"
    assert minutes(f"{heading}\nQuill heads in.\n{heading}\nWhat a header.\n50' A shot.") == "12 - - 50"


@pytest.mark.parametrize("last", [43, 45])
@pytest.mark.parametrize(("header", "form"), [("", "{} {}' {}"), ("half,minute,text\n", "{},{},{}")])
def test_extra_time_is_no_part_of_the_second_half(header, form, last):
    rows = [("1H", 1), ("1H", 40), ("2H", 5), ("2H", last), ("", 3), ("", 14), ("", 28)]
    lines = [form.format(*row, f"Quill has had {n} shots.").strip() for n, row in enumerate(rows)]
    lines.insert(4, ",," * bool(header) + "Extra time begins.")
    assert minutes(header + "\n".join(lines)) == f"1 40 50 {45 + last} - 93 104 118"


@pytest.mark.parametrize("added", ["2026-03-14T15:45:00", "15:45", "45+2", "00:02:00", "1.5"])
def test_what_is_no_added_time_leaves_the_minute(added):
    (record,) = read_text(f"minute,added,text\n45,{added},Roca is booked.\n", "file", "Aldwick", "Verano")
    assert str(record.match.comments[0].minute) == "45" and added in record.notes[0]


@pytest.mark.parametrize(
    "talk", ["Marsh, who scored just before the final whistle last week, heads over.", "Half-time is a long way off."]
)
def test_talk_of_a_whistle_makes_no_hours_of_a_stopwatch(talk):
    assert minutes(f"0:05 We are under way.\n0:48 Quill shoots wide.\n1:30 {talk}") == "1 1 2"
