"""What is learned from an editor's work on an invented match."""

import json
from dataclasses import replace

import pytest

from core.copy.document import Copy, Passage
from core.copy.pieces import Piece
from core.desk import Desk, complete
from core.reading.prompts import make_prompt
from core.reading.vocabulary import FLAGS, ROLES
from core.store.records import Work
from core.tracking import corrections
from core.tracking.state import Event
from ml.tracker.examples import Example
from ml.training.lessons import lessons
from tests.fake_models import FakeModels
from tests.scripted import make_match

MATCH = make_match(
    [
        ("1", "We are under way.", ""),
        ("23", "Goal! Quill meets a cross from Marsh and heads it in at the far post.", ""),
        ("38", "Roca cuts inside Finch and curls a shot wide of the post.", ""),
    ]
)
_, GOAL, CHANCE = MATCH.comments


def tracked(*made):
    return complete(Desk(MATCH, made), FakeModels(), tracker_only=True)


(SCORED,) = tracked().state().goals


def test_a_changed_scorer_teaches_both_names_and_no_whistle():
    (example,) = lessons("tracker", tracked(corrections.change(SCORED, replace(SCORED, player="Ben Marsh"))), Work())
    assert "Quill" not in json.loads(example["request"])["text"]
    assert [roles[ROLES.index("scorer")] for roles in example["roles"]] == [0, 1]
    assert [example["flags"][FLAGS.index(flag)] for flag in ("goal", "penalty", "half_time")] == [1, 0, -1]


def test_a_lesson_comes_back_from_a_stored_order_as_it_was():
    (lesson,) = lessons("tracker", tracked(corrections.delete(SCORED)), Work())
    example = Example.from_lesson(json.loads(json.dumps(lesson)))
    assert example.question == make_prompt(GOAL.text, tracked().linker).question and example.to_lesson() == lesson


def test_a_deleted_goal_teaches_that_there_was_none():
    (example,) = lessons("tracker", tracked(corrections.delete(SCORED)), Work())
    assert example["flags"][FLAGS.index("goal")] == 0


@pytest.mark.parametrize("player", ["Pau Soler", None])
def test_an_event_that_its_comment_does_not_tell_teaches_nothing(player):
    added = corrections.add(Event("", "goal", "away", player, CHANCE.id, CHANCE.minute))
    assert lessons("tracker", tracked(added), Work()) == []


@pytest.mark.parametrize(
    ("old", "new", "target"),
    [
        ("headed", "nodded", "Smith met a cross from Jones and nodded it in at the far post."),
        (" at the far post", "", "Smith met a cross from Jones and headed it in."),
        ("headed it in", "headed it in from 25 yards", None),
        ("Marsh", "Haldane", None),
    ],
)
def test_a_sentence_teaches_its_wording_and_never_a_new_fact(old, new, target):
    desk = complete(Desk(MATCH), FakeModels())
    (told,) = (sentence for sentence in desk.article().sentences if "cross from" in sentence.text)
    passage = Passage(told.id, told.text.replace(old, new), kind=told.kind, sources=told.sources, drafted=told.text)
    work = Work(pieces=(Piece(copy=Copy((passage,))),))
    assert [taught for _, taught in lessons("rewriter", desk, work)] == ([target] if target else [])
