"""A correction takes with it what the commentator built on the mistake."""

from dataclasses import replace

import pytest

from core.tracking.corrections import change, delete
from tests.scripted import FULL_TIME, KICK_OFF, folded, goal


def said(text, topic="table"):
    return "", text, "", {"sentence": 0, "topic": topic, "when": "after"}


def corrected(lines, correction):
    return folded(lines, [correction(folded(lines))])


def to_the_other_side(state):
    return change(state.goals[0], replace(state.goals[0], player="Luis Roca", team="away"))


@pytest.mark.parametrize(
    ("whistle", "doubted"), [(FULL_TIME, True), (("90", "It ends 0-1.", "full_time current"), False)]
)
def test_what_a_result_means_goes_with_it_unless_the_commentator_gave_the_new_score(whistle, doubted):
    lines = [KICK_OFF, goal(20, "Quill"), whistle, said("They go top.")]
    assert [bool(one.doubts) for one in corrected(lines, to_the_other_side).context] == [doubted]


def test_only_remarks_on_the_old_scorer_are_doubted():
    lines = [KICK_OFF, goal(20, "Quill"), FULL_TIME, said("It was Quill's ninth.", "record"), said("Aldwick go top.")]
    state = corrected(lines, lambda state: change(state.goals[0], replace(state.goals[0], player="Ross Finch")))
    assert [bool(one.doubts) for one in state.context] == [True, False]


def test_a_suspension_goes_with_the_card():
    lines = [KICK_OFF, ("30", "Roca is off.", "red:Roca"), FULL_TIME, said("Roca misses the next one.", "team_news")]
    state = corrected(lines, lambda state: change(state.events[0], replace(state.events[0], player="Pau Soler")))
    assert [bool(one.doubts) for one in state.context] == [True]


@pytest.mark.parametrize(
    ("labels", "correction", "kept"),
    [
        ("penalty", lambda state: change(state.goals[0], replace(state.goals[0], penalty=False)), False),
        ("assist:Marsh", lambda state: delete(state.events[1]), False),
        ("penalty", lambda state: change(state.goals[0], replace(state.goals[0], player="Ben Marsh")), True),
    ],
)
def test_a_goal_is_not_told_from_words_that_the_editor_has_denied(labels, correction, kept):
    scored = ("20", "Marsh, and then Quill scores.", f"goal scorer:Quill {labels}", {"who": "Quill", "outcome": "goal"})
    assert bool(corrected([KICK_OFF, scored, FULL_TIME], correction).plays[0].passage) == kept
