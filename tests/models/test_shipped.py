"""The real, shipped models on the demo matches, which no model was trained on."""

import re

import pytest

from app.api import Matchdesk, read_matches
from core.desk import Desk, complete
from core.readers.demo import demo_paths
from core.readers.files import read_file
from core.report.requests import FluencyRequest, SimilarityRequest
from core.tracking.official import compare
from ml.selector.pseudo_labels import bert_scorer

HARBOUR, COAST = (read_file(path)[0] for path in demo_paths())


@pytest.fixture(scope="module")
def desk(models):
    return complete(Desk(HARBOUR.match), models)


def test_the_cup_tie_is_tracked(desk):
    state = desk.state()
    assert (state.score, state.phase) == ((3, 2), "full_time")
    assert [incident.overturned for incident in state.incidents if incident.type == "disallowed_goal"] == [True]
    assert [event.team for event in state.events if event.type == "red_card"] == ["away"]


def test_the_report_is_whole(desk):
    article = desk.article()
    assert "3-2" in article.paragraphs[0]
    assert all(goal.player in article.text for goal in desk.state().goals)
    assert 360 <= article.words <= 440
    assert not re.search(r"!|\bwe\b", article.text, re.I)
    rewritten = " ".join(sentence.text for sentence in article.sentences if sentence.origin == "rewritten")
    assert len(rewritten.split()) >= 0.6 * article.words


def test_a_match_without_scorelines_is_tracked(models):
    state = complete(Desk(COAST.match), models, tracker_only=True).state()
    found = compare(state.events, COAST.reference.events)
    assert state.score == COAST.reference.score
    assert not [event for event in (*found.only_tracked, *found.only_official) if event.type == "goal"]
    assert len(found.agreed) >= 0.85 * len(COAST.reference.events)


def test_similarity_is_bertscore(models):
    pair = ("Quill headed wide from a corner.", "A header by Marsh flew over the bar in the first half.")
    (ours,) = models.run([SimilarityRequest(*pair)])
    assert ours == pytest.approx(bert_scorer().score([pair[0]], [pair[1]])[2].item(), abs=1e-3)


def test_fluency_prefers_english(models):
    sound, jumbled = models.run(
        [FluencyRequest("Smith headed wide from a corner."), FluencyRequest("Wide a Smith corner from headed.")]
    )
    assert sound < jumbled


def test_the_python_api(tmp_path):
    (tmp_path / "match.txt").write_text("1' We are under way.\n23' Goal! Quill (Aldwick) heads in at the far post.\n")
    (match,) = read_matches(tmp_path / "match.txt", home="Aldwick", away="Verano")
    with Matchdesk(database=tmp_path / "api.db") as matchdesk:
        assert matchdesk.track(match)["score"] == [1, 0]
        assert "Quill" in matchdesk.write(match, words=80)["text"]
