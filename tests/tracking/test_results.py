"""Shoot-outs, aggregates and matches that were not finished, from dictated readings."""

import pytest

from tests.scripted import FULL_TIME, KICK_OFF, folded, goal

TAKERS = ("Quill", "Roca", "Marsh", "Soler", "Finch", "Baleiro", "Haldane")


def kicks(results, labels=""):
    lines = zip(TAKERS, results, strict=False)
    return [
        (None, f"{name} steps up.", f"{labels} " + (f"goal scorer:{name}" if kick == "+" else f"missed_penalty:{name}"))
        for name, kick in lines
    ]


EXTRA_TIME = [KICK_OFF, ("90+3", "More to come.", "extra_time"), ("91", "Again.", ""), ("120", "Kicks.", "shootout")]


def test_a_shoot_out_that_cannot_be_caught_is_over_and_has_a_winner():
    undecided, decided = folded([*EXTRA_TIME, *kicks("+-+++-")]), folded([*EXTRA_TIME, *kicks("+-+++-+")])
    assert (undecided.phase, undecided.through) == ("shootout", None)
    assert (decided.score, decided.shootout, decided.phase, decided.through) == ((0, 0), (4, 1), "full_time", "home")
    assert (decided.events, decided.incidents, decided.plays, decided.doubts) == ((), (), (), ())


@pytest.mark.parametrize("announcement", [[(None, "Twelve yards it is.", "shootout")], []])
def test_kicks_are_not_goals_when_there_is_no_clock(announcement):
    level = [(None, "Off we go.", "kick_off"), (None, "Tired legs.", "")]
    won = (None, "Verano win 3-1 on penalties.", "full_time tally ahead:Verano")
    state = folded([*level, *announcement, *kicks("++-+-+-"), won])
    assert (state.score, state.shootout, state.through) == ((0, 0), (1, 3), "away")


def test_talk_of_penalties_to_come_starts_no_shoot_out():
    state = folded([KICK_OFF, ("89", "It may go to kicks.", "shootout=0.8"), goal("90+2", "Quill"), FULL_TIME])
    assert (state.score, state.shootout) == ((1, 0), None)


def test_the_side_that_wins_on_the_night_may_go_out():
    end = ("90+3", "Aldwick 1-0 Verano. Verano go on, 3-1.", "full_time current:1-0 aggregate:3-1 ahead:Verano")
    state = folded([KICK_OFF, goal(35, "Quill"), end])
    assert (state.score, state.aggregate, state.through, state.doubts) == ((1, 0), (1, 3), "away", ())


def test_a_tie_that_is_level_goes_to_the_side_that_the_commentary_sends_through():
    end = ("90+3", "Verano go through on away goals, at 2-2.", "full_time aggregate ahead:Verano")
    assert folded([KICK_OFF, goal(35, "Roca"), end]).through == "away"


def test_an_aggregate_that_could_be_either_way_round_is_doubted():
    assert folded([KICK_OFF, ("90+3", "It ends 3-1 over the two legs.", "full_time aggregate")]).doubts


@pytest.mark.parametrize("called_off", ["abandoned", "postponed", "cancelled"])
def test_the_source_has_the_last_word_on_a_match_that_was_called_off(called_off):
    state = folded([KICK_OFF, goal(9, "Quill"), FULL_TIME], called_off=called_off, first_leg=(0, 0))
    assert (state.phase, state.through) == (called_off, None)


def test_the_commentary_can_postpone_a_match_that_has_not_begun():
    off = (None, "The pitch is flooded, and the game is off.", "postponed")
    assert (folded([off]).phase, folded([off, KICK_OFF]).phase) == ("postponed", "first_half")


@pytest.mark.parametrize(("heard", "phase"), [(0.6, "full_time"), (0.99, "shootout")])
def test_the_last_whistle_starts_no_shoot_out_on_a_mere_leaning(heard, phase):
    assert (
        folded([KICK_OFF, ("90+4", "Play on.", ""), (None, "It ends.", f"full_time shootout={heard}")]).phase == phase
    )


def test_a_shoot_outs_tally_is_no_aggregate():
    misread = (None, "Aldwick lead 4-1.", "aggregate:4-1 ahead:Aldwick")
    state = folded([*EXTRA_TIME, *kicks("+-+++-+"), misread])
    assert (state.aggregate, state.through) == (None, "home")


def test_the_one_first_leg_that_fits_every_aggregate_is_not_doubted():
    state = folded(
        [
            KICK_OFF,
            goal(10, "Quill"),
            ("11", "That makes it 3-2 over the two legs.", "aggregate"),
            ("30", "Still 3-2 over the two legs.", "aggregate"),
            goal(50, "Roca"),
            ("51", "Now it is 4-2 over the two legs.", "aggregate"),
            goal(70, "Marsh"),
            ("90+3", "It ends 4-3 over the two legs.", "full_time aggregate"),
        ]
    )
    assert (state.aggregate, state.doubts) == ((3, 4), ())


def test_the_level_aggregate_that_announces_a_shoot_out_is_kept():
    level = ("120", "It is 2-2 over the two legs, so kicks.", "shootout aggregate")
    state = folded([KICK_OFF, goal(10, "Quill"), *EXTRA_TIME[1:3], level, *kicks("+-+++-+")])
    assert (state.aggregate, state.doubts) == ((2, 2), ())
