"""What the comments around one say of it, from dictated readings."""

from unittest.mock import patch

import pytest

from tests.fake_models import act, spreads
from tests.scripted import FULL_TIME, KICK_OFF, folded, goal, make_match

NO_CLOCK = [(None, "Under way.", "kick_off"), (None, "The break.", "half_time")]
RESTART = (None, "Off again.", "second_half")
SUMMING_UP = (None, "Aldwick go top.", "", {"sentence": 0, "topic": "table", "when": "after"})


def shot(minute, name, outcome, **fields):
    return (minute, f"{name} shoots, {outcome} on {minute}.", "", {"who": name, "outcome": outcome, **fields})


def test_a_summing_up_ends_a_match_with_no_clock_unless_play_goes_on():
    assert folded([*NO_CLOCK, RESTART, SUMMING_UP, (None, "Goodbye.", "")]).phase == "full_time"
    assert folded([*NO_CLOCK, RESTART, SUMMING_UP, shot(None, "Roca", "wide")]).phase == "second_half"
    assert folded([*NO_CLOCK, SUMMING_UP]).phase == "half_time"


def test_play_ends_an_interval_whose_restart_nobody_reported():
    booking = (None, "Roca is booked.", "yellow:Roca")
    assert [event.phase for event in folded([*NO_CLOCK, shot(None, "Quill", "wide"), booking]).events] == [
        "second_half"
    ]
    assert folded([*NO_CLOCK, shot(None, "Quill", "wide"), RESTART, booking]).phases[2] == "half_time"


def test_a_score_recalled_after_the_result_raises_no_doubt():
    result, recalled = ("90+4", "It ends 2-0.", "full_time current"), (None, "It was 1-0 at the break.", "current")
    state = folded([KICK_OFF, goal(10, "Quill"), goal(70, "Marsh"), result, recalled])
    assert (state.score, state.doubts, [one.doubts for one in state.goals]) == ((2, 0), (), [(), ()])


def test_a_goal_by_another_player_minutes_later_is_no_retelling():
    read = {"who": "Marsh", "outcome": "goal", "again": True}
    second = ("13", "Marsh rolls it in.", "goal=0.1/0.9 scorer:Marsh=0.1/0.9", read)
    assert [one.player for one in folded([KICK_OFF, goal(10, "Quill"), second]).goals] == ["Sam Quill", "Ben Marsh"]


def test_the_kick_after_an_award_is_a_penalty_though_no_word_says_so():
    award = ("9", "Roca trips Marsh.", "", {"who": "Roca", "offence": "foul", "sanction": "penalty"})
    assert [one.penalty for one in folded([KICK_OFF, award, goal(10, "Quill"), goal(12, "Finch")]).goals] == [
        True,
        False,
    ]


def test_a_witness_who_says_only_that_he_has_scored_does_not_dispute_the_scorer():
    def doubts(extra):
        return folded([KICK_OFF, goal(10, "Quill", f"scorer:Quill=0.001/0.99 {extra}")]).goals[0].doubts

    assert doubts("") and not doubts("has_scored:Quill")


def test_a_booking_that_the_witnesses_give_to_different_players_is_flagged():
    line = ("10", "Quill beats Roca, who trips him.", "yellow:Roca=0.99/0.05 yellow:Quill=0.01/0.9")
    (card,) = folded([KICK_OFF, line]).events
    assert card.doubts == ("Sam Quill may have been booked, and not Luis Roca.",)


def test_the_comment_after_a_bare_title_tells_the_goal():
    title = ("10", "GOAL! (Quill)", "goal scorer:Quill", {"who": "Quill", "outcome": "goal"})
    lines = [
        KICK_OFF,
        title,
        ("11", "A lovely move, that was, and it ended with Quill at the post.", "has_scored:Quill"),
    ]
    (play,) = folded(lines).plays
    assert (play.passage, play.related) == (lines[2][1], (make_match(lines).comments[1].id,))


def test_what_a_goalkeeper_blocks_he_saves():
    def stop(minute, outcome, stopper):
        return (
            minute,
            f"{stopper} stops Quill on {minute}.",
            "",
            {"who": "Quill", "outcome": outcome, "stopper": stopper},
        )

    saves = [stop(str(minute), "saved", "Ibarra") for minute in (10, 20, 30)]
    plays = folded([KICK_OFF, *saves, stop("40", "blocked", "Ibarra"), stop("44", "blocked", "Roca")]).plays
    assert [play.outcome for play in plays[3:]] == ["saved", "blocked"]


def test_a_shot_that_an_opponent_set_up_is_told_only_if_he_gave_it_away():
    def plays(supply):
        read = {"who": "Roca", "outcome": "wide", "creator": "Marsh", "supply": supply}
        return folded([KICK_OFF, ("10", "Marsh, Roca, wide.", "", read)]).plays

    assert plays("error") and not plays("cutback")


def test_the_table_at_full_time_allows_for_the_result():
    def when(topic, moment):
        said = (None, "Verano were third.", "", {"sentence": 0, "topic": topic, "when": moment})
        return folded([KICK_OFF, FULL_TIME, said]).context[0].when

    assert (when("table", "now"), when("table", "before"), when("run_of_play", "now")) == ("after", "before", "now")


def test_a_goal_said_to_make_it_goalless_is_not_doubted_for_that():
    state = folded([KICK_OFF, ("10", "Quill scores. It is 0-0.", "goal scorer:Quill current")])
    assert (state.score, state.doubts, state.goals[0].doubts) == ((1, 0), (), ())


def test_a_red_card_does_not_rub_off_on_the_next_comment():
    red, half_seen = ("58", "Roca is sent off.", "red:Roca"), ("60", "Marsh takes the free kick.", "red:Marsh=0.6/0.01")
    assert folded([KICK_OFF, half_seen]).doubts and not folded([KICK_OFF, red, half_seen]).doubts


def faintly(*arguments, **fields):
    read = act(*arguments, **fields)
    read["fields"]["offence"] = [0.9, 0.1, *[0.0] * (len(read["fields"]["offence"]) - 2)]
    return read


@pytest.mark.parametrize(("who", "kick", "told"), [("Roca", "penalty", 1), ("Marsh", "penalty", 0), ("Roca", "", 0)])
def test_a_penalty_kick_bears_out_a_faint_offence_by_the_other_side(who, kick, told):
    faint = ("9", f"{who} was late.", "", {"who": who, "offence": "foul", "sanction": "penalty"})
    with patch("tests.scripted.act", faintly):
        assert len(folded([KICK_OFF, faint, goal(10, "Quill", kick)]).offences) == told


def test_a_faint_cause_of_a_penalty_is_doubted_and_gives_way_to_a_likely_appeal():
    def faint_of_the_keeper(*arguments, **fields):
        return (faintly if fields.get("sanction") == "penalty" else act)(*arguments, **fields)

    appeal = ("8", "Roca climbs on Marsh.", "", {"who": "Roca", "offence": "foul", "sanction": "claim"})
    faint = ("9", "Ibarra is on his line.", "", {"who": "Ibarra", "offence": "foul", "sanction": "penalty"})
    with patch("tests.scripted.act", faint_of_the_keeper):
        [alone], [both] = (
            folded([KICK_OFF, *lines, goal(10, "Quill", "penalty")]).offences for lines in ([faint], [appeal, faint])
        )
    assert "Ibarra" in alone.offender and alone.doubts
    assert (both.offender, both.sanction, both.doubts) == ("Luis Roca", "penalty", ())


def test_the_label_of_a_penalty_bears_out_a_faint_reading():
    def penalty(text):
        faint = {"who": "Roca", "offence": "foul", "sanction": "penalty"}
        lines = [KICK_OFF, ("9", text, "", faint), goal(10, "Quill")]
        with patch("tests.scripted.act", faintly):
            state = folded(lines)
        return state.goals[0].penalty, len(state.offences)

    assert penalty("PENALTY to Aldwick! Roca was late.") == (True, 1)
    assert penalty("Penalty? Roca was late.") == (False, 0)


def test_a_shaky_goal_is_doubted_where_the_others_came_with_the_score():
    def doubts(role):
        first = ("10", "Quill makes it 1-0.", f"goal scorer:Quill {role}")
        second = ("20", "Marsh makes it 2-0.", f"goal scorer:Marsh {role}")
        return folded([KICK_OFF, first, second, goal(70, "Roca", "goal=0.975")]).goals[2].doubts

    assert doubts("current") and not doubts("")


def test_what_the_result_means_is_kept_though_its_topic_is_unclear():
    def torn(choices, **values):
        return spreads(choices, **values) | {"topic": [0.01, 0.4, 0.3, 0.29, *[0.0] * (len(choices["topic"]) - 4)]}

    said = ("Aldwick go top with a fifth win running.", "", {"sentence": 0, "when": "after", "worth": 2})
    with patch("tests.scripted.spreads", torn):
        assert [one.topic for one in folded([KICK_OFF, FULL_TIME, (None, *said)]).context] == ["stakes"]
        assert folded([KICK_OFF, ("50", *said), FULL_TIME]).context == ()
