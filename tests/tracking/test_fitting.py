from dataclasses import replace

import pytest

from core.desk import Desk, complete
from core.readers.demo import demo_paths
from core.readers.files import read_file
from core.reference import GoldEvent, Record, Reference
from core.tracking.weights import Weights, read_weights
from ml.labels.marking import mark_events, score_is_right
from ml.labels.withholding import without_sheets
from ml.research.evaluation.trackers import Tracked, player_row
from ml.training import fitting
from tests.fake_models import FakeModels
from tests.scripted import KICK_OFF, folded, goal, make_match

HARBOUR = read_file(demo_paths()[0])[0]


def test_a_witness_who_is_often_wrong_loses_weight_and_an_unseen_sign_keeps_its_prior():
    examples = [((3.0 * truth, 3.0 * other, 0.0), truth > 0) for truth in (-1, 1) for other in (-1, 1)] * 60
    good, noisy, unseen = fitting.regression(examples, (0.5, 0.5, 0.7), (0.2,) * 3, (True,) * 3)
    assert (good > 0.5 > noisy >= 0, unseen) == (True, pytest.approx(0.7))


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
