"""A later comment changes an event only if it is about that event, and never faintly and in silence."""

import pytest

from core.match import Comment, TeamSheet
from core.reading.billing import Billing, Round
from core.tracking.fixture import round_of
from tests.scripted import FULL_TIME, KICK_OFF, folded

NO_SHEETS = {"home_sheet": TeamSheet(), "away_sheet": TeamSheet()}


def line(minute, labels):
    """Its text is the names in its labels."""
    names = dict.fromkeys(label.partition(":")[2].partition("=")[0] for label in labels.split() if ":" in label)
    return str(minute), f"It is {' and '.join(names) or 'all happening'} now.", labels


def played(*lines, **details):
    return folded([KICK_OFF, *(line(*one) for one in lines), FULL_TIME], **details)


def told(state):
    return [f"{event.type} {event.player.split()[-1]}{'?' * bool(event.doubts)}" for event in state.events]


QUILL, PENALTY, QUIET = (20, "goal scorer:Quill"), (20, "goal penalty scorer:Quill"), (24, "")


@pytest.mark.parametrize(
    ("lines", "events"),
    [
        ([(20, "red:Quill"), (21, "rescinded:Quill=0.65 yellow:Marsh")], ["red_card Quill", "yellow_card Marsh"]),
        ([(20, "red:Quill"), (21, "rescinded:Quill=0.65 red:Marsh")], ["red_card Marsh"]),
        ([(20, "red:Quill"), (70, "rescinded:Quill=0.8")], ["red_card Quill?"]),
        ([(20, "yellow:Quill"), (22, "rescinded:Quill red:Quill")], ["red_card Quill"]),
        ([(20, "yellow:Quill"), (22, "red:Quill"), (23, "rescinded:Quill=0.8")], ["red_card Quill"]),
        (
            [(10, "yellow:Quill"), (60, "red:Quill"), (62, "rescinded:Quill"), (63, "rescinded:Quill")],
            ["yellow_card Quill"],
        ),
        ([(20, "yellow:Quill"), (70, "red:Quill")], ["yellow_card Quill", "red_card Quill"]),
    ],
)
def test_a_card_is_withdrawn_only_if_it_is_the_one_meant(lines, events):
    assert told(played(*lines)) == events


@pytest.mark.parametrize(
    ("lines", "details"),
    [
        ([(20, "red:Quill"), (22, "rescinded:Quill=0.8")], {}),
        ([(45, "half_time"), ("", "red:Quill"), (46, "second_half")], {}),
        ([(20, "yellow:Quill"), (22, "yellow:Quill=0.8 second_yellow:Quill=0.48")], {}),
        ([(20, "staff_card:Quill player:Quill=0.02"), (70, "red:Quill")], NO_SHEETS),
    ],
)
def test_a_dismissal_is_not_lost_in_silence(lines, details):
    state = played(*lines, **details)
    assert "red_card" not in " ".join(told(state)) and any("may have been sent off" in one for one in state.doubts)


@pytest.mark.parametrize(
    ("lines", "scorers"),
    [
        ([PENALTY, QUIET, (26, "retake missed_penalty:Roca"), (27, "goal penalty scorer:Roca")], "Quill Roca"),
        ([(20, "missed_penalty:Quill"), (21, "retake"), (22, "goal penalty scorer:Quill retake")], "Quill"),
        ([QUILL, (66, "goal scorer:Roca upheld")], "Quill Roca"),
        ([QUILL, (21, "goal scorer:Quill upheld")], "Quill"),
        ([QUILL, (30, "goal scorer:Quill upheld")], "Quill"),
        ([PENALTY, (21, "retake"), (21, "goal scorer:Quill retake"), (22, "missed_penalty:Quill")], ""),
        ([QUILL, QUIET, (25, "no_goal disallowed:Roca"), (27, "upheld")], "Quill Roca"),
        ([QUILL, (21, "overturn no_goal"), (25, "no_goal disallowed:Roca"), (27, "upheld")], "Roca"),
    ],
)
def test_a_retake_or_a_review_belongs_to_its_own_goal(lines, scorers):
    assert [goal.player.split()[-1] for goal in played(*lines).goals] == scorers.split()


@pytest.mark.parametrize(
    ("lines", "goals"),
    [
        ([(22, "recredit scorer:Marsh")], ["goal Marsh"]),
        ([(22, "recredit=0.55 scorer:Marsh=0.8")], ["goal Marsh?"]),
        ([(30, "goal scorer:Finch"), (33, "recredit scorer:Marsh player:Quill")], ["goal Marsh", "goal Finch"]),
        ([(30, "goal scorer:Roca"), (33, "recredit scorer:Marsh")], ["goal Marsh?", "goal Roca"]),
        ([(30, "goal scorer:Finch"), (44, "recredit scorer:Quill")], ["goal Quill", "goal Finch"]),
    ],
)
def test_a_goal_that_is_given_to_another_player_is_the_one_meant(lines, goals):
    assert told(played(QUILL, *lines)) == goals


@pytest.mark.parametrize(
    "void", [["missed_penalty:Quill", "retake"], ["missed_penalty:Quill retake"], ["goal scorer:Quill", "retake"]]
)
def test_a_kick_that_is_retaken_in_a_shoot_out_counts_once(void):
    kicks = [*void, "goal scorer:Quill", "missed_penalty:Roca"]
    state = folded([KICK_OFF, line(91, "extra_time"), line(120, "shootout"), *(line("", kick) for kick in kicks)])
    assert state.shootout == (1, 0) and [kick.scored for kick in state.kicks] == [True, False]


@pytest.mark.parametrize("second", [["retake player:Haldane", "goal scorer:Roca"], ["goal scorer:Roca retake"]])
def test_a_retake_leaves_the_kick_before_it_alone(second):
    kicks = [line("", kick) for kick in ("goal scorer:Quill", *second, "goal scorer:Marsh")]
    assert folded([KICK_OFF, line(91, "extra_time"), line(120, "shootout"), *kicks]).shootout == (2, 1)


@pytest.mark.parametrize(
    ("lines", "incidents"),
    [
        ([(12, "missed_penalty:Quill"), (38, "missed_penalty:Roca")], "Quill Roca"),
        ([(12, "no_goal disallowed:Quill"), (38, "no_goal disallowed:Roca")], "Quill Roca"),
        ([(12, "no_goal disallowed:Quill"), (38, "goal scorer:Quill")], "Quill"),
        ([(12, "missed_penalty:Quill retake"), (13, "missed_penalty:Quill")], "Quill"),
    ],
)
def test_on_a_sparse_feed_the_next_comment_is_another_incident(lines, incidents):
    assert [one.player.split()[-1] for one in played(*lines).incidents] == incidents.split()


@pytest.mark.parametrize(
    ("minute", "second", "sent_off", "doubted"),
    [("51", "0.99/0.02", 1, True), ("51", "0.99", 2, False), ("70", "0.999/0.3", 2, False)],
)
def test_one_reader_alone_does_not_send_off_a_second_man_in_the_same_incident(minute, second, sent_off, doubted):
    aftermath = (minute, "Quill spun him, was chopped down, and off he goes.", f"red:Quill={second}")
    state = folded([KICK_OFF, ("50", "Roca is sent off.", "red:Roca"), aftermath])
    assert len(state.events) == sent_off and ("Sam Quill may have been sent off." in state.doubts) == doubted


@pytest.mark.parametrize(
    ("text", "scorer"),
    [
        ("It is taken off Quill, and is an own goal by Roca.", "Luis Roca"),
        ("Poor Roca, and his own goal.", "Sam Quill"),
    ],
)
def test_a_half_heard_change_of_scorer_counts_if_it_names_both_men(text, scorer):
    lines = [KICK_OFF, ("20", "Quill scores.", "goal scorer:Quill"), *[("30", f"Calm {n}.", "") for n in range(4)]]
    [goal] = folded([*lines, ("40", text, "recredit=0.45 own_goal:Roca")]).goals
    assert goal.player == scorer and bool(goal.doubts) == (scorer == "Luis Roca")


@pytest.mark.parametrize(
    ("text", "labels", "doubted"),
    [
        ("Sorry: the opener was by Marsh, not Quill.", "has_scored:Marsh", True),
        ("It is Marsh who leads the scorers, beside Quill.", "has_scored:Marsh has_scored:Quill", False),
        ("It was Roca who scored before, and he fouls Quill.", "has_scored:Roca", False),
    ],
)
def test_a_team_mate_who_is_called_the_scorer_instead_is_offered(text, labels, doubted):
    [goal] = folded([KICK_OFF, ("20", "Quill scores.", "goal scorer:Quill"), ("26", text, labels)]).goals
    assert goal.player == "Sam Quill" and ("Ben Marsh" in [one.player for one in goal.candidates]) == doubted


def test_a_goal_does_not_go_to_the_man_whose_effort_is_ruled_out_next():
    ruled_out = ("81", "Quill has it in the net, but the flag is up.", "no_goal disallowed:Quill has_scored:Quill")
    [goal] = folded([KICK_OFF, ("74", "Aldwick 1-0 Verano! In off the post!", "goal current"), ruled_out]).goals
    assert goal.player is None


@pytest.mark.parametrize(
    ("second", "doubted"), [("goal=0.99/0.85 scorer:Marsh", True), ("goal=0.9/0.1 scorer:Marsh", False)]
)
def test_a_goal_that_both_readers_saw_is_not_outvoted_by_the_score_in_silence(second, doubted):
    stated = [(str(minute), f"It is still 1-0 on {minute}.", "current") for minute in (50, 60, 70)]
    state = folded([KICK_OFF, line(*QUILL), line(40, second), *stated, FULL_TIME])
    assert (state.score, any("a goal by Ben Marsh" in doubt for doubt in state.doubts)) == ((1, 0), doubted)


@pytest.mark.parametrize(("shot", "missed"), [("header", 0), ("penalty", 1)])
def test_a_miss_in_open_play_is_no_missed_penalty(shot, missed):
    attempt = {"who": "Quill", "outcome": "saved", "shot": shot}
    state = folded([KICK_OFF, (*line(20, "missed_penalty:Quill"), attempt), FULL_TIME])
    assert [event.type for event in state.incidents] == ["missed_penalty"] * missed


REBOUND = {"who": "Marsh", "outcome": "over", "supply": "rebound"}
SAVE = {"who": "Quill", "outcome": "saved", "shot": "low"}


@pytest.mark.parametrize(
    ("lines", "flagged"),
    [
        ([("21", "PENALTY SAVED\nQuill goes low.", "", SAVE)], [False]),
        ([("21", "Penalty miss on his mind, Quill goes low.", "", SAVE)], []),
        (
            [("21", "PENALTY SAVED! Quill fails, as does Marsh.", "missed_penalty:Quill=0.6", REBOUND)],
            [False],
        ),
        ([("21", "PENALTY SAVED! Marsh fires the rebound over.", "", REBOUND)], []),
    ],
)
def test_a_penalty_that_neither_reader_saw_missed_is_known_by_its_label(lines, flagged):
    found = [(e.type, e.player, bool(e.doubts)) for e in folded([KICK_OFF, *lines, FULL_TIME]).incidents]
    assert found == [("missed_penalty", "Sam Quill", one) for one in flagged]


def test_a_double_change_keeps_its_order_when_a_starter_is_read_as_coming_on():
    change = ("60", "Quill and Marsh make way for Varley and Tregear.", "on:Quill off:Marsh on:Varley on:Tregear")
    pairs = [(event.player, event.player_off) for event in folded([KICK_OFF, change, FULL_TIME]).events]
    assert pairs == [("Theo Varley", "Sam Quill"), ("Joel Tregear", "Ben Marsh")]


def test_a_long_preamble_does_not_hide_the_welcome():
    preamble, welcome = (Comment(name, None, name) for name in ("preamble", "welcome"))
    billings = [Billing(), Billing(), Billing(Round(name="semi-final"))]
    assert round_of([preamble, preamble, welcome], billings, True) == Round(name="semi-final")


@pytest.mark.parametrize(("welcome", "leg"), [("semi-final clash", "first"), ("semi-final second leg clash", None)])
def test_a_first_leg_is_inferred_only_if_the_welcome_names_no_leg(welcome, leg):
    opening = ("", f"Welcome to the {welcome} between Aldwick and Verano, who once drew 1-1.", "")
    state = folded([opening, KICK_OFF, FULL_TIME, ("", "All to play for in the second leg.", "")])
    assert state.round == Round(name="semi-final", leg=leg)


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("Substitution Sam Quill Theo Varley", ""),
        ("Varley for Quill, and Marsh takes the armband.", "on:Varley off:Quill on:Marsh"),
        ("Marsh goes into midfield as Varley replaces Quill.", "on:Marsh=0.8 on:Varley off:Quill"),
        ("Quill and Varley swap.", "on:Quill off:Varley"),
    ],
)
def test_one_change_is_found_once(text, labels):
    (change,) = folded([KICK_OFF, ("60", text, labels), FULL_TIME]).events
    assert (change.player, change.player_off, change.doubts) == ("Theo Varley", "Sam Quill", ())


def test_a_player_who_is_replaced_at_once_was_not_sent_off():
    half_seen = (20, "red:Quill=0.5/0.01")
    assert played(half_seen).doubts and not played(half_seen, (21, "on:Varley off:Quill")).doubts


def test_a_penalty_is_not_given_for_a_protest_against_it():
    protest = (
        "19",
        "Penalty! Roca argues.",
        "yellow:Roca",
        {"who": "Roca", "offence": "dissent", "sanction": "penalty"},
    )
    state = folded([KICK_OFF, protest, line(*PENALTY), FULL_TIME])
    assert [one.sanction for one in state.offences] == ["yellow"]


def test_a_penalty_is_not_given_for_a_later_foul_by_the_same_player():
    foul = {"who": "Roca", "offence": "foul", "sanction": "penalty", "victim": "Marsh"}
    later = ("22", "Roca, who gave away the penalty, trips Marsh.", "yellow:Roca", foul)
    assert [one.sanction for one in folded([KICK_OFF, line(*PENALTY), later, FULL_TIME]).offences] == ["yellow"]


@pytest.mark.parametrize(("bench", "events"), [((), ["goal Okereke"]), (("Kit Lowe",), [])])
def test_the_reader_cannot_outvote_an_unlisted_substitute_where_no_bench_is_known(bench, events):
    scored = line(60, "goal scorer:Okereke=0.99/0.001 player:Okereke=0.01")
    state = folded([KICK_OFF, scored], home_sheet=TeamSheet(("Sam Quill",), bench))
    assert [f"{one.type} {one.player}" for one in state.events if one.player] == events


def test_a_side_that_leads_on_the_night_need_not_lead_the_tie():
    said = "Quill scores. Aldwick 1-0 Verano (agg 1-3) and Aldwick hope."
    scored = ("20", said, "goal scorer:Quill current:1-0 aggregate:1-3 ahead:Aldwick")
    assert folded([KICK_OFF, scored]).aggregate == (1, 3)
