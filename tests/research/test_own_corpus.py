"""A dozen invented matches in a folder of the user's train every shipped stage, on tiny random bases."""

import json
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

import pytest
import torch

from core.readers.files import read_text
from core.readers.match_file import match_file_json
from ml.catalogue import read_card
from ml.labels import pairs, sampling
from ml.labels.cases import invented_cases
from ml.research.data.exposure import is_among, learnt_by
from ml.research.data.records import load_data
from ml.training.stages import STAGES
from tests.models.tiny_bases import tiny_base, tiny_tokenizer
from tests.research import tiny_systems as tiny

FAMILIES = {"tracker": "gpt2", "reader": "roberta", "selector": "roberta", "rewriter": "bart", "checker": "roberta"}


@pytest.fixture(scope="module")
def bases(tmp_path_factory):
    tokenizer = tiny_tokenizer()
    return {family: tiny_base(tmp_path_factory.mktemp(family), family, tokenizer) for family in set(FAMILIES.values())}


@pytest.fixture(scope="module")
def few_invented():
    return [case for case in invented_cases() if case.plays and case.eventful and case.plays.attempts][:12]


@pytest.fixture
def matchdesk(monkeypatch, capsys, few_invented):
    scorer = SimpleNamespace(score=lambda texts, *_: [torch.ones(len(texts))] * 3)
    monkeypatch.setattr("ml.selector.pseudo_labels.bert_scorer", lambda *_: scorer)
    for module in (pairs, sampling):
        monkeypatch.setattr(module, "invented_cases", lambda *_: few_invented)
    make_job, settings = STAGES["tracker-head"]
    monkeypatch.setitem(STAGES, "tracker-head", (make_job, replace(settings, epochs=1)))
    return partial(tiny.run_command, monkeypatch, capsys)


def own_corpus(matchdesk, root, form):
    (folder := root / "corpus" / "my_club").mkdir(parents=True)
    for number, game in enumerate(tiny.dozen()):
        if form == "without gold events":
            game = match_file_json(read_text(json.dumps(game), "")[0].match) | {"report": game["report"]}
        (folder / f"{number}.json").write_text(json.dumps(game))
    assert matchdesk("data", "split", folder)[0] == 0
    if form != "prepared":
        return folder.parent
    assert matchdesk("data", "prepare", folder, "--out", root / "prepared")[0] == 0
    return root / "prepared"


def test_no_stage_is_left_out():
    assert {*FAMILIES, "tracker-head"} == set(STAGES)


@pytest.mark.parametrize("form", ["with gold events", "without gold events", "prepared"])
def test_every_stage_trains(matchdesk, bases, tmp_path, form):
    corpus = own_corpus(matchdesk, tmp_path, form)
    stages = FAMILIES if form == "with gold events" else ("tracker", "reader", "selector")  # the rest read no gold
    for stage in stages:
        order = (
            "--data",
            corpus,
            "--base",
            bases[FAMILIES[stage]],
            "--epochs",
            1,
            "--limit",
            8,
            "--out",
            tmp_path / "models",
        )
        code, _, err = matchdesk("train", stage, *order)
        assert code == 0, f"{stage}: {err}"
    used = {stage: read_card(tmp_path / "models" / stage)["runs"][0]["data"] for stage in stages}
    assert "of 8 training matches" in used["selector"]
    assert used["tracker"].startswith("0 comments") == (form == "without gold events")
    learnt = learnt_by("selector", tmp_path / "models/selector")
    seen = {split: {is_among(r.match, learnt) for r in load_data(corpus, split)} for split in ("train", "test")}
    assert seen == {"train": {True}, "test": {False}}
