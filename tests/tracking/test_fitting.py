import json
from dataclasses import replace
from types import SimpleNamespace

import pytest

from core.desk import Desk, complete
from core.names.linking import linker_for
from core.readers.demo import demo_paths
from core.readers.files import read_file
from core.reference import GoldEvent, Record, Reference
from core.tracking.weights import SHIPPED, Pool, Weights, read_weights
from ml.labels.marking import mark_events, score_is_right
from ml.labels.withholding import without_sheets
from ml.research.evaluation.trackers import Tracked, player_row
from ml.training import fitting
from ml.training.trials import Trial
from tests.fake_models import FakeModels
from tests.scripted import KICK_OFF, annotations, folded, goal, make_match

HARBOUR = read_file(demo_paths()[0])[0]


def test_a_witness_who_is_often_wrong_loses_weight_and_an_unseen_sign_keeps_its_prior():
    examples = [
        fitting.Example(str(match), (3.0 * truth, 3.0 * other, 0.0), truth > 0)
        for match in range(60)
        for truth in (-1, 1)
        for other in (-1, 1)
    ]
    good, noisy, unseen = fitting.cross_validated(examples, (0.5, 0.5, 0.7), (0.2,) * 3, (True,) * 3)
    assert (good > 0.5 > noisy >= 0, unseen) == (True, pytest.approx(0.7))


def test_what_holds_in_one_match_alone_moves_no_weight():
    odd = [fitting.Example("0", (1.0,), True)] * 90
    rest = [fitting.Example(str(match), (1.0,), truth) for match in range(1, 9) for truth in (False, False, True)]
    arguments = ([*odd, *rest], (-0.7,), (1.0,), (False,))
    assert fitting.regression(*arguments)[0] > 0
    assert fitting.cross_validated(*arguments) == [-0.7]


def trial(lines, *gold):
    match = make_match(lines)
    desk = SimpleNamespace(match=match, annotations=annotations(match, lines), linker=linker_for(match))
    return Trial("ucl", Record(match, Reference(gold)), "whole", desk)


def test_a_change_that_loses_a_goal_of_a_validation_match_is_not_made(monkeypatch):
    faint = [KICK_OFF, goal(10, "Quill", "goal=0.99/0.3")]
    monkeypatch.setattr(fitting, "_fitted_pools", lambda _: [("goal", Pool(0.0, 1.0))])
    held_back, valid = [trial([KICK_OFF])], [trial(faint, GoldEvent("goal", "home", "Sam Quill"))]
    assert fitting.fit(held_back, []).pools.goal == Pool(0.0, 1.0)
    assert fitting.fit(held_back, valid).pools == Weights().pools


def test_a_goal_at_the_wrong_end_is_wrong():
    own_goal = trial([KICK_OFF, goal(10, "Quill")], GoldEvent("goal", "home", "Sam Quill", own_goal=True))
    assert [right for _, right in own_goal.marks(Weights()).events] == [False]


def test_the_shipped_weights_have_a_card():
    card = json.loads((SHIPPED.parent / "card.json").read_text(encoding="utf-8"))
    assert card["commit"] and card["data_hash"] and set(card["readers"]) == {"tracker", "reader"}


def test_fitting_writes_weights_that_the_fold_can_read(tmp_path, monkeypatch):
    comments = HARBOUR.match.comments[14:20]
    events = (GoldEvent("goal", "away", "Ordóñez", comment_id=comments[2].id),)
    record = Record(replace(HARBOUR.match, comments=comments), Reference(events, (0, 1)))
    monkeypatch.setattr(fitting, "prose_records", lambda *_: [("ucl", record)])
    monkeypatch.setattr(fitting, "held_back", lambda _: True)
    fitted = fitting.fit_weights(tmp_path, FakeModels(), None, tmp_path)
    assert read_weights(tmp_path / "weights.json").to_json() == fitted.to_json() != Weights().to_json()
    assert '"right_goals": 1' in (tmp_path / "card.json").read_text()


def test_without_sheets_no_player_is_known_even_from_the_commentary():
    assert complete(Desk(without_sheets(HARBOUR.match)), FakeModels(), tracker_only=True).linker.players == ()


def test_a_gold_goal_that_no_comment_tells_counts_neither_way():
    lines = [KICK_OFF, ("20", "Aldwick 0-1 Verano.", "current"), goal(30, "Quill")]
    match = make_match(lines)
    gold = (
        GoldEvent("goal", "away", "Luis Roca"),
        GoldEvent("goal", "home", "Sam Quill", comment_id=match.comments[2].id),
    )
    record = Record(match, Reference(gold, (1, 1)))
    found = mark_events(record, folded(lines))
    assert (len(found.agreed), found.only_tracked, found.only_official) == (1, [], [])
    assert score_is_right(record, folded(lines)) is None


def test_the_figures_count_wrong_goals_and_their_flags():
    lines = [KICK_OFF, goal(10, "Quill"), goal(30, "Marsh", "scorer:Marsh=0.99/0.2"), goal(50, "Roca")]
    gold = tuple(GoldEvent("goal", *who) for who in (("home", "S. Quill"), ("home", "R. Finch"), ("away", "L. Roca")))
    row = player_row([Tracked(Record(make_match(lines), Reference(gold, (2, 1))), folded(lines))])
    assert (row["f1_goal"], row["wrong_goals"], row["exact_scores"]) == (0.6667, 1, 1.0)
    assert (row["wrong_share_flagged"], row["right_goal_share_flagged"]) == (1.0, 0.0)
