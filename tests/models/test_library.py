"""The library of trained models, through `matchdesk models`. The weights are never loaded."""

import json
import sys

import pytest

from app import cli
from core.errors import MatchdeskError
from ml import catalogue
from ml.catalogue import CARD, WEIGHTS, adapter_folder, library_folder
from ml.training import library


def keep_model(folder, stage):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / WEIGHTS).write_bytes(b"invented")
    card = {"stage": stage, "base": "invented/base", "rank": 8, "runs": [{"validation": {"precision": 0.5}}]}
    (folder / CARD).write_text(json.dumps(card))
    return folder


@pytest.fixture(autouse=True)
def shipped(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))  # the log
    monkeypatch.setattr(catalogue, "ROOT", tmp_path / "resources")
    return keep_model(catalogue.shipped_folder("selector"), "selector")


@pytest.fixture
def models(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["matchdesk", "models", *arguments])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return stopped.value.code, "".join(capsys.readouterr())

    return run


def test_a_model_is_made_the_default_and_put_back(models, shipped, tmp_path):
    own = keep_model(library.new_folder("selector"), "selector")
    assert own.is_relative_to(tmp_path) and adapter_folder("selector") == shipped
    assert models("use", "selector-1")[0] == 0 and adapter_folder("selector") == own
    rows = [json.loads(line) for line in models("--json")[1].splitlines()]
    assert [(row["origin"], row["in_use"]) for row in rows] == [("shipped", False), ("library", True)]
    assert models()[1].splitlines()[1].split() == "selector-1 in use invented/base, precision 0.5".split()
    assert "shipped" in models("reset", "selector")[1] and adapter_folder("selector") == shipped
    assert own.is_dir()


def test_the_environment_wins_and_says_so(models, monkeypatch, tmp_path):
    keep_model(library.new_folder("selector"), "selector")
    chosen = keep_model(tmp_path / "own/selector", "selector")
    monkeypatch.setenv("MATCHDESK_ADAPTERS", str(chosen.parent))
    assert "overrides" in models("use", "selector-1")[1]
    assert adapter_folder("selector") == chosen
    assert [model.origin for model in library.trained_models() if model.in_use] == ["environment"]


def test_deleting_the_default_brings_back_the_shipped_one_for_good(models, shipped):
    own = keep_model(library.new_folder("selector"), "selector")
    models("use", own.name)
    with library.held(own):
        assert "being trained" in models("delete", own.name)[1]
    assert models("delete", own.name)[0] == 0 and not own.exists()
    assert keep_model(library.new_folder("selector"), "selector") == own
    assert adapter_folder("selector") == shipped


def test_a_baseline_is_found_like_any_stage(models):
    own = keep_model(library.new_folder("bert-gru"), "bert-gru")
    models("use", "bert-gru-1")
    assert adapter_folder("bert-gru") == own
    assert "no model" in models("reset", "bert-gru")[1]


def test_unfinished_damaged_and_unknown_models_cannot_be_chosen(models, shipped):
    library.Order("selector").save(keep_model(library.new_folder("selector"), "selector"))
    (keep_model(library.new_folder("selector"), "selector") / CARD).write_text("{")
    assert [(m.name, m.finished) for m in library.trained_models()][1:] == [("selector-1", False)]
    for arguments in (["use", "selector-1"], ["use", "selector-2"], ["delete", ".."], ["reset", "../selector"]):
        code, said = models(*arguments)
        assert (code, said.count("\n")) == (1, 1)
    assert adapter_folder("selector") == shipped and len(list(library_folder().iterdir())) == 2


def test_a_rewriter_of_the_first_release_is_kept_but_not_used(models, shipped):
    keep_model(old := library_folder() / "rewriter-1", "rewriter")
    catalogue.default_marker("rewriter").write_text("rewriter-1")
    assert adapter_folder("rewriter") != old and (old / WEIGHTS).is_file()
    assert "matchdesk train rewriter --house-style" in library.find("rewriter-1").summary
    with pytest.raises(MatchdeskError, match="earlier Matchdesk"):
        library.make_default("rewriter-1")


def test_such_a_rewriter_in_the_environment_is_listed_with_how_to_retrain_it(shipped, tmp_path, monkeypatch):
    keep_model(tmp_path / "own" / "rewriter", "rewriter")
    monkeypatch.setenv("MATCHDESK_ADAPTERS", str(tmp_path / "own"))
    [old] = (model for model in library.trained_models() if model.origin == "environment")
    assert not old.in_use and "earlier Matchdesk" in old.summary
