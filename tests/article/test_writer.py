import re
from dataclasses import replace

import pytest

from core.article.edits import Edits
from core.article.phrasing import times
from core.clock import Minute
from core.tracking import corrections
from tests.scripted import FULL_TIME, KICK_OFF, folded, goal, written

COMEBACK = [KICK_OFF, goal(10, "Roca"), goal(50, "Marsh"), goal(88, "Quill"), FULL_TIME]
SHOOTOUT = ("120", "Aldwick Rovers 0(3), Sporting Verano 0(4).", "shootout current")
QUIET = [(str(minute), f"Play goes on, {minute}.", "") for minute in range(2, 88, 3)]
CHANCES = [
    (n, "Ben Marsh shot wide from the edge of the area after a long run.", n / 40, 20 + 12 * n) for n in range(1, 28)
]


@pytest.mark.parametrize(
    ("lines", "lead"),
    [
        (COMEBACK, r"(?=.*Sam Quill)(?=.*from behind)(?=.*2-1)"),
        ([KICK_OFF, FULL_TIME], r"0-0"),
        ([KICK_OFF, *(goal(m, "Roca") for m in (5, 25, 55)), FULL_TIME], r"Luis Roca scored a hat-trick .*3-0"),
        ([KICK_OFF, goal(5, "Roca"), goal(89, "Quill"), FULL_TIME], r"Sam Quill scored the equaliser .*1-1"),
        ([KICK_OFF, ("5", "Roca is off.", "red:Roca"), goal(30, "Quill"), FULL_TIME], r"10-man Sporting Verano"),
        ([KICK_OFF, ("90", "More.", "extra_time"), goal(110, "Quill"), ("120", "Over.", "full_time")], "extra time"),
        ([KICK_OFF, SHOOTOUT, (None, "Over.", "full_time")], r"0-0.*Verano won 4-3 on penalties"),
        ([KICK_OFF, goal(5, "Roca"), ("60", "Fog.", "abandoned")], r"abandoned in the 60th minute with Sporting"),
        ([KICK_OFF, goal(5, "Roca"), ("45", "Break.", "half_time")], r"led Aldwick Rovers 1-0 at half-time"),
    ],
)
def test_the_lead_carries_the_story(lines, lead):
    article = written(lines)
    assert re.search(lead, article.paragraphs[0])
    assert len(set(article.headlines)) == 3


def test_a_tie_says_who_went_through():
    lead = written([KICK_OFF, goal(5, "Quill"), FULL_TIME], details={"first_leg": (0, 2)}).paragraphs[0]
    assert "1-0" in lead
    assert "Sporting Verano went through 2-1 on aggregate" in lead


def test_a_draft_in_play_speaks_of_no_result():
    article = written(COMEBACK[:-1])
    assert not re.search(r"\b(?:beat|won|win|winner|victory|draw)\b", " ".join([*article.headlines, article.text]))


def test_each_goal_says_what_it_did_to_the_score():
    opener, equaliser, winner = (sentence.text for sentence in written(COMEBACK).sentences[1:])
    assert re.search(r"Roca (gave .* the lead|opened|put .* in front)", opener)
    assert re.search(r"Marsh (equalised|drew .* level|levelled)", equaliser)
    assert re.search(r"^Quill .*2-1", winner)


def test_a_name_is_full_only_the_first_time():
    text = written(COMEBACK, hows={2: "Sam Quill crossed for Ben Marsh to head home."}).text
    assert (text.count("Sam Quill"), text.count("Ben Marsh"), text.count("Quill")) == (1, 1, 3)


def test_an_unnamed_scorer_stays_unnamed_and_is_marked():
    article = written([KICK_OFF, ("45", "Aldwick 0-1 Verano.", "current"), FULL_TIME])
    assert not re.search("Roca|Soler|Baleiro|Ibarra|None", article.text)
    assert article.sentences[-1].doubts


def test_a_tiny_budget_compresses_goals_and_drops_none():
    article = written(COMEBACK, hows={1: "Luis Roca fired home from the edge of the area."}, words=30)
    assert "Ben Marsh (50) and Quill (88) scored for Aldwick" in article.text
    assert "Luis Roca (10)" in article.text


@pytest.mark.parametrize("budget", [100, 200, 300])
def test_the_length_lands_near_the_budget(budget):
    assert abs(written([KICK_OFF, *QUIET, FULL_TIME], chances=CHANCES, words=budget).words - budget) <= budget / 10


def test_the_fluency_floor_leaves_out_clumsy_sentences():
    article = written([KICK_OFF, *QUIET, FULL_TIME], chances=CHANCES, fluency_floor=0.7)
    chances = [sentence for sentence in article.sentences if sentence.origin == "rewritten"]
    assert 0 < len(chances) < 10
    assert all(sentence.ranking["fluency"] >= 0.7 for sentence in chances)


def test_reports_vary_between_matches_and_not_between_runs():
    assert written(COMEBACK) == written(COMEBACK)
    assert len({written(COMEBACK, details={"date": f"2026-03-{day}"}).text for day in range(10, 20)}) >= 9


def test_edited_text_survives_the_sliders_and_is_flagged_when_the_state_changes():
    sentence = written(COMEBACK).sentences[2]
    edits = Edits().reword(sentence, "Marsh, of all people, levelled.")

    def mine(**changes):
        return next(s for s in written(COMEBACK, edits=edits, **changes).sentences if s.origin == "edited")

    assert (mine(words=60).text, mine(words=60).doubts) == ("Marsh, of all people, levelled.", ())
    wrong = folded(COMEBACK).goals[1]
    changed = mine(corrections=[corrections.change(wrong, replace(wrong, player="Ross Finch"))])
    assert changed.text == "Marsh, of all people, levelled."
    assert changed.doubts


def test_the_editors_own_sentence_is_flagged_only_by_what_it_speaks_of():
    article = written(COMEBACK)
    edits = Edits().write("Roca's strike silenced the ground.", "lead", article).write("It rained.", None, article)
    after = written(COMEBACK, edits=edits, corrections=[corrections.delete(folded(COMEBACK).goals[0])])
    assert [(s.text[:4], bool(s.doubts)) for s in after.sentences if s.origin == "edited"] == [
        ("It r", False),
        ("Roca", True),
    ]


def test_dropping_and_moving():
    first, second, third, fourth = (sentence.id for sentence in written(COMEBACK).sentences)
    edits = Edits().drop(second).move(fourth, first)
    assert [sentence.id for sentence in written(COMEBACK, edits=edits).sentences] == [first, fourth, third]


def test_the_lead_names_both_who_scored_twice():
    goals = [goal(minute, name) for minute, name in ((5, "Quill"), (20, "Marsh"), (50, "Quill"), (70, "Marsh"))]
    assert written([KICK_OFF, *goals, FULL_TIME]).text.startswith("Sam Quill and Ben Marsh each scored twice")


def test_a_dismissal_in_the_last_minutes_is_not_the_story():
    article = written([KICK_OFF, goal(30, "Quill"), ("89", "Roca is off.", "red:Roca"), FULL_TIME])
    assert "10-man" not in article.paragraphs[0] + article.headline
    assert "sent off" in article.text


def test_a_dismissal_never_says_after_twice():
    lines = [[KICK_OFF, (str(minute), "Roca is off.", "red:Roca"), FULL_TIME] for minute in range(20, 40)]
    told = [written(match, {1: "Roca tripped Quill."}).sentences[-1].text for match in lines]
    assert any("minutes when" in text for text in told) and all(text.count(" after ") == 1 for text in told)


def test_a_win_with_many_goals_against_is_not_called_easy():
    goals = [goal(5 * n, name) for n, name in enumerate(["Quill"] * 3 + ["Roca"] * 2 + ["Marsh"] * 2, 1)]
    assert not re.search("cruised|eased|swept|thrashed", written([KICK_OFF, *goals, FULL_TIME]).paragraphs[0])


def test_a_side_is_short_handed_only_if_it_had_fewer_players():
    reds = [("10", "Roca is off.", "red:Roca"), ("20", "Marsh is off.", "red:Marsh")]
    article = written([KICK_OFF, *reds, goal(30, "Quill"), FULL_TIME])
    assert "10-man" not in article.paragraphs[0] + " ".join(article.headlines)


@pytest.mark.parametrize("extra_time", [False, True])
def test_no_time_opens_on_a_digit(extra_time):
    minutes = [*(Minute(base) for base in range(1, 121)), *(Minute(90, added) for added in range(1, 16))]
    assert not [way for minute in minutes for way in times(minute, extra_time) if way[0].isdigit()]


def test_a_busy_first_half_ends_on_its_score():
    first_half = [KICK_OFF, goal(5, "Roca"), goal(15, "Quill"), goal(25, "Roca"), ("45", "Break.", "half_time")]
    (interval,) = (s for s in written([*first_half, goal(60, "Marsh"), FULL_TIME]).sentences if s.id == "interval")
    assert re.match(r"(Sporting )?Verano (led|went in) 2-1", interval.text)


def test_a_and_an_follow_the_name():
    assert "A Sam Quill" in written(COMEBACK[:3], hows={2: "An Quill cross came in. Ben Marsh headed home."}).text


@pytest.mark.parametrize(("restart", "early"), [(2, True), (25, False)])
def test_without_a_clock_a_goal_is_early_only_if_it_comes_soon_after_the_interval(restart, early):
    quiet = [(None, f"Play goes on, {n}.", "") for n in range(30)]
    scored = (None, "Quill scores.", "goal scorer:Quill")
    first_half = [(None, "Under way.", "kick_off"), (None, "The break.", "half_time")]
    article = written([*first_half, *quiet[:restart], scored, *quiet[restart:], (None, "Over.", "full_time")])
    assert bool(re.search(r"early in|shortly after|soon after", article.text, re.I)) == early
