"""Each stage trains for a few steps on a corpus made of the demo match, and its result loads and answers."""

import json

import pytest
import torch

from core.errors import MatchdeskError
from core.match import text_key
from core.readers.demo import demo_paths
from core.readers.files import read_file
from ml import catalogue
from ml.rewriter.writer import Rewriter
from ml.selector.scorer import Selector
from ml.tracker.reader import Tracker
from ml.training.stages import train_stage

RECORD = read_file(demo_paths()[0])[0]
CPU = torch.device("cpu")


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    root = tmp_path_factory.mktemp("corpus")
    comments = RECORD.match.comments[:32]
    data = {"commentary": [[str(c.minute or ""), c.text] for c in comments[::-1]], "news": [RECORD.reference.report]}
    game = {"home": "aldwick-rovers", "guest": "sporting-verano", "data": data}
    (root / "goal").mkdir()
    (root / "goal/goal.json").write_text(json.dumps([{**game, "id": 9001}, {**game, "id": 9002}]))
    (root / "splits.json").write_text(json.dumps({"goal": {"train": [9001], "valid": [9002]}}))
    edit = {"key": text_key(comments[9].text), "comment": comments[9].text, "edit": "Whitlock won a corner."}
    (root / "light_edits.jsonl").write_text(json.dumps(edit))
    return root


@pytest.mark.parametrize(
    ("stage", "load", "request_"),
    [
        ("tracker", Tracker, {"text": " Smith scores.", "start": 0, "spans": [[1, 6, "first_player", 0]]}),
        ("selector", Selector, {"sentences": ["Smith shoots.", "A throw-in."], "first": 0, "count": 2}),
        ("rewriter", lambda *where: Rewriter(*where, use_torch=True), {"text": "Smith shoots.", "wordings": 2}),
    ],
)
def test_a_stage_trains_and_loads(stage, load, request_, corpus, tmp_path):
    card = train_stage(stage, corpus, tmp_path, epochs=1, limit=6)
    assert card == catalogue.read_card(tmp_path)
    assert {"data", "settings", "hardware", "validation"} <= card["runs"][0].keys()
    (answer,) = load(tmp_path, CPU)([json.dumps(request_)])
    assert len(answer) == 2


def test_a_failed_download_names_the_model_and_the_way_out(monkeypatch):
    def refuse(*_, **__):
        raise OSError

    monkeypatch.setattr("huggingface_hub.snapshot_download", refuse)
    with pytest.raises(MatchdeskError, match="invented/model.*MATCHDESK_MODELS"):
        catalogue.base_folder("invented/model")
