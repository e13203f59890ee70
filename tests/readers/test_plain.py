import pytest

from core.clock import Minute
from core.readers.files import TeamsUnknown, read_text
from core.readers.plain import read_lines

ELEVEN = "Hale; Kett, Okon, Bray, Fenn; Treg, Adey, Pard; Whit, Eller, Quill."


@pytest.mark.parametrize(
    "stamp", ["45+2'", "45' + 2'", "45 min +2:", "45+2 mins -", "(45+2)", "45+2.", "\x1b[32m45+2’\xa0", "45+2\n"]
)
def test_stamps(stamp):
    assert read_lines(f"{stamp} Quill shoots.") == [(Minute(45, 2), "Quill shoots.")]


@pytest.mark.parametrize("line", ["10 minutes to go.", "2-1 to the hosts.", "18,432 are here.", "3 changes today."])
def test_a_number_that_opens_a_sentence_is_not_a_minute(line):
    assert read_lines(line) == [(None, line)]


def test_lines_stay_in_file_order():
    assert read_lines("9' Wide.\n3' Over.\n6.46pm Hello.") == [
        (Minute(9), "Wide."),
        (Minute(3), "Over."),
        (None, "Hello."),
    ]


@pytest.mark.parametrize(
    ("text", "comments"),
    [
        ("3' Quill runs and\nshoots wide.\nThe rain is back.", ["Quill runs and shoots wide.", "The rain is back."]),
        ("3'\nGOAL!\nQuill scores.\n4'\nWide.", ["GOAL!\nQuill scores.", "Wide."]),
        ("Aldwick XI:\n1. Hale\n2. Kett\n\n1. Kick-off", ["Aldwick XI:\n1. Hale\n2. Kett", "Kick-off"]),
    ],
)
def test_comments_over_several_lines(text, comments):
    assert [text for _, text in read_lines(text)] == comments


@pytest.mark.parametrize(
    "text",
    [
        "Aldwick Rovers v Sporting Verano: Harbour Cup – live\n3' Wide.",
        "90' FULL-TIME: ALDWICK ROVERS 1-0 SPORTING VERANO\n80' Elsewhere: Port Merrow 0-2 Saltby",
        "90' Match ends, Aldwick Rovers 1, Sporting Verano 0.",
        f"Aldwick Rovers XI (4-3-3): {ELEVEN}\nSporting Verano starting line-up: {ELEVEN}\n3' Wide.",
    ],
)
def test_teams_are_found_in_the_text(text):
    match = read_text(text, "blog")[0].match
    assert (match.home, match.away) == ("Aldwick Rovers", "Sporting Verano")


def test_teams_that_the_text_does_not_name_must_be_given():
    with pytest.raises(TeamsUnknown, match="^blog.txt: .*--home and --away"):
        read_text("3' Quill shoots wide.", "blog.txt")
    match = read_text("3' Quill shoots wide.", "blog.txt", "Aldwick", "Verano")[0].match
    assert (match.home, match.away) == ("Aldwick", "Verano")


POSTS = ["3' Wide.", "9' Over.", "20' Saved."]


@pytest.mark.parametrize("step", [1, -1])
def test_a_first_post_that_names_the_match_is_kept(step):
    first = "MATCHDAY! Aldwick v Verano, Harbour Counties League, 3pm at Mill Lane. Kids go free #UTA"
    match = read_text("\n".join([first, *POSTS[::step]]), "posts")[0].match
    assert [comment.text for comment in match.comments] == [first, "Wide.", "Over.", "Saved."]
    assert (match.home, match.competition) == ("Aldwick", "Harbour Counties League")


@pytest.mark.parametrize(
    ("title", "competition", "noted"),
    [
        ("Match thread: Aldwick v Verano", None, False),
        ("Aldwick v Verano: Harbour Cup – as it happened", "Harbour Cup", False),
        ("Aldwick 2-1 Verano: Quill settles it late", None, True),
    ],
)
def test_nothing_of_a_title_is_lost_unsaid(title, competition, noted):
    (record,) = read_text("\n".join([title, *POSTS]), "blog")
    assert (len(record.match.comments), record.match.competition, bool(record.notes)) == (3, competition, noted)


def test_a_match_as_a_corpus_lists_it_has_no_unknown_key():
    listed = '{"match": "x1", "home": "Aldwick", "away": "Verano", "commentary": [{"minute": "3", "text": "Wide."}]}'
    assert read_text(listed, "listed")[0].notes == ()
