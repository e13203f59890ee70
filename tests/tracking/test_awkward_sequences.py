"""Right readings in an awkward order give the right state, or a doubt."""

import pytest

from core.match import TeamSheet
from tests.scripted import FULL_TIME, KICK_OFF, folded, goal

HALF_TIME, RESTART = ("", "The interval.", "half_time"), ("46", "Off again.", "second_half")
EXTRA_TIME = ("91", "Extra time begins.", "extra_time")


def scorers(state):
    return [(one.player and one.player.split()[-1], str(one.minute), one.phase) for one in state.goals]


def played(*lines, **details):
    return folded([KICK_OFF, *lines, FULL_TIME], **details)


def test_added_time_that_is_counted_straight_on_stays_in_its_half():
    state = played(goal(48, "Quill"), ("49", "The interval.", "half_time"), RESTART, goal(47, "Roca"))
    assert scorers(state) == [("Quill", "45+3", "first_half"), ("Roca", "47", "second_half")]


def test_a_goal_in_stoppage_time_comes_before_one_early_in_extra_time():
    level = [goal(20, "Quill"), goal(95, "Roca"), ("96", "Extra time to come.", "extra_time")]
    state = folded([KICK_OFF, *level, EXTRA_TIME, goal(93, "Soler"), ("120", "It is over.", "full_time")])
    assert [told[:2] for told in scorers(state)] == [("Quill", "20"), ("Roca", "90+5"), ("Soler", "93")]


def test_a_goal_is_not_retold_across_the_interval():
    assert played(("45+2", "GOAL! Quill", "goal scorer:Quill"), HALF_TIME, RESTART, goal(47, "Quill")).score == (2, 0)


@pytest.mark.parametrize(("minute", "doubted"), [(41, True), (70, False)])
def test_a_late_word_that_a_goal_did_not_stand_is_a_doubt(minute, doubted):
    state = played(goal(30, "Quill"), (str(minute), "Quill's goal did not stand.", "no_goal overturn disallowed:Quill"))
    assert (state.score, any("rules out a goal" in doubt for doubt in state.doubts)) == ((1, 0), doubted)


def test_commentary_that_starts_at_half_time_says_so():
    state = folded([("", "HT: Aldwick 2-0 Verano", "half_time current"), RESTART, goal(70, "Roca"), FULL_TIME])
    assert any("start during the match" in doubt for doubt in state.doubts)


def test_full_time_at_ninety_minutes_does_not_silence_later_scores():
    ninety = [("90+4", "FT: Aldwick 0-0 Verano", "full_time current"), ("", "They take on water.", "")]
    end = ("120", "FT: Aldwick 1-0 Verano", "full_time current")
    assert folded([KICK_OFF, *ninety, EXTRA_TIME, end]).score == (1, 0)


def test_a_goal_may_be_given_to_a_player_who_has_scored_already():
    state = played(goal(20, "Quill"), goal(60, "Marsh"), ("63", "That one is given to Quill.", "recredit scorer:Quill"))
    assert (state.goals[1].player, bool(state.goals[1].doubts)) == ("Sam Quill", True)


@pytest.mark.parametrize(("labels", "off"), [("red:Marsh", ["Ben Marsh"]), ("rescinded:Marsh", [])])
def test_a_namesake_is_not_sent_off_in_the_retelling(labels, off):
    brothers = TeamSheet(("Tom Haldane", "Ben Marsh", "Ross Marsh"), ("Theo Varley",))
    state = played(("20", "Ben Marsh is off.", "red:Ben_Marsh"), ("21", "Oh, Marsh.", labels), home_sheet=brothers)
    assert [event.player for event in state.events] == off


def test_a_tally_from_the_middle_of_a_shoot_out_is_not_taken_for_its_result_in_silence():
    kicks = [("120", "We go to penalties.", "shootout"), ("", "Aldwick lead 3-2 on penalties.", "tally shootout")]
    state = folded([KICK_OFF, EXTRA_TIME, *kicks, ("", "It is all over.", "full_time")])
    assert any("Not every kick" in doubt for doubt in state.doubts)


def test_a_retake_cancels_the_rebound_too():
    rebound = ("30", "Quill is denied but Marsh follows in.", "missed_penalty:Quill goal scorer:Marsh")
    state = played(rebound, ("32", "It must be taken again.", "retake"), goal(34, "Quill", "penalty"))
    assert [name for name, *_ in scorers(state)] == ["Quill"]


def test_an_own_goal_by_a_name_that_both_sides_have_offers_the_other_man():
    theirs = TeamSheet(("Iker Ibarra", "Tiago Quill"), ("Hugo Belmar",))
    line = ("55", "Quill does it on his own. Aldwick 0-1 Verano.", "goal own_goal:Quill current")
    (scored,) = played(line, away_sheet=theirs).goals
    assert (scored.player, bool(scored.doubts), scored.candidates[0].player) == ("Sam Quill", True, "Tiago Quill")
