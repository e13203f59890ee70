"""A correction holds as the match goes on, and leaves the rest of the state consistent."""

from dataclasses import replace

import pytest

from core.clock import Minute
from core.tracking.corrections import add, change, confirm, delete
from core.tracking.state import Event
from tests.scripted import FULL_TIME, KICK_OFF, folded, goal

OVERTURNED = ("22", "VAR rules it out.", "overturn no_goal disallowed:Quill")


def quiet(*minutes):
    return [(str(minute), f"Nothing at {minute}.", "") for minute in minutes]


def test_a_goal_that_the_editor_has_seen_to_can_still_be_overturned_and_then_restored():
    lines = [KICK_OFF, goal(20, "Quill")]
    shown = folded(lines)
    for correction in confirm(shown.goals[0]), change(shown.plays[0], replace(shown.plays[0], shot="header")):
        state = folded([*lines, OVERTURNED], [correction])
        assert (state.score, [one.type for one in state.incidents]) == ((0, 0), ["disallowed_goal"])
        restored = change(state.incidents[0], replace(state.incidents[0], type="goal"))
        assert folded([*lines, OVERTURNED], [correction, restored]).score == (1, 0)


def test_a_confirmed_red_card_can_still_be_rescinded():
    lines = [KICK_OFF, ("20", "Quill is off.", "red:Quill")]
    state = folded(
        [*lines, ("22", "Only yellow for Quill.", "rescinded:Quill yellow:Quill")], [confirm(*folded(lines).events)]
    )
    assert [event.type for event in state.events] == ["yellow_card"]


def test_a_goal_moved_to_the_other_half_takes_its_place_there():
    lines = [KICK_OFF, goal(40, "Marsh"), ("45+1", "Break.", "half_time"), goal(55, "Roca"), FULL_TIME]
    first = folded(lines).goals[0]
    goals = folded(lines, [change(first, replace(first, minute=Minute(85)))]).goals
    assert [(one.player, one.phase) for one in goals] == [("Luis Roca", "second_half"), ("Ben Marsh", "second_half")]


@pytest.mark.parametrize(
    ("lines", "minute"),
    [([*quiet(10, 30, 50), ("80", "Aldwick score.", "goal acts:Aldwick")], 10), ([goal(20, "Quill"), *quiet(50)], 55)],
)
def test_an_added_goal_is_not_one_from_long_before_or_after(lines, minute):
    added = add(Event("", "goal", "home", "Sam Quill", None, Minute(minute)))
    assert folded([KICK_OFF, *lines, FULL_TIME], [added]).score == (2, 0)


@pytest.mark.parametrize(
    ("labels", "right"), [("on:Varley off:Quill", {"player_off": "Ben Marsh"}), ("red:Quill", {"player": "Ben Marsh"})]
)
def test_a_player_who_was_wrongly_taken_off_plays_on(labels, right):
    lines = [KICK_OFF, ("50", "Varley and Quill.", labels), *quiet(55, 60, 65)]
    lines.append(("70", "Tregear on for Quill.", "on:Tregear off:Quill"))
    wrong = folded(lines).events[0]
    state = folded(lines, [change(wrong, replace(wrong, **right))])
    assert state.events[-1].player_off == "Sam Quill" and not {"Sam Quill", "Ben Marsh"} & set(state.on_pitch[0])


def test_a_goal_has_one_assist_by_a_team_mate():
    lines = [KICK_OFF, ("20", "Marsh crosses, Quill scores.", "goal scorer:Quill assist:Marsh")]
    scored, assist = folded(lines).events

    def providers(*corrections):
        return [event.player for event in folded(lines, corrections).events if event.type == "assist"]

    others = replace(scored, player="Ben Marsh"), replace(scored, player="Luis Roca", team="away")
    assert not any(providers(confirm(assist), fix) for fix in (delete(scored), *(change(scored, o) for o in others)))
    assert providers(add(replace(assist, player="Ross Finch"))) == ["Ross Finch"]


def test_a_deleted_duplicate_that_the_feed_then_withdraws_does_not_take_the_real_goal():
    lines = [KICK_OFF, goal(20, "Quill")]
    duplicate = folded([*lines, goal(26, "Quill")]).goals[1]
    assert folded(lines, [delete(duplicate)]).score == (1, 0)


def test_a_confirmed_goal_falls_when_the_feed_puts_the_ruling_in_its_place():
    confirmed = confirm(folded([KICK_OFF, goal(20, "Quill")]).goals[0])
    assert folded([KICK_OFF, ("21", "Quill's goal is out.", "no_goal disallowed:Quill")], [confirmed]).score == (0, 0)


def test_a_deleted_goal_stays_deleted_when_its_line_is_reworded():
    false = folded([KICK_OFF, ("20", "Quill hits the side-neting.", "goal scorer:Quill")]).goals[0]
    assert folded([KICK_OFF, ("20", "Quill hits the side-netting.", "goal scorer:Quill")], [delete(false)]).score == (
        0,
        0,
    )
    duplicate = replace(false, id="again", comment_id=false.comment_id[:-1] + "1")
    assert folded(
        [KICK_OFF, ("20", "Quill hits the side-neting.", "goal scorer:Quill")], [delete(duplicate)]
    ).score == (1, 0)
