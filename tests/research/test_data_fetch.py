"""The corpora here are invented, and are served from this computer."""

import json
from urllib.parse import quote

import pytest
from typer.testing import CliRunner

from app.commands.data import commands
from core.errors import MatchdeskError
from ml.corpus import load_split, split_ids
from ml.research.data import fetching, sources
from ml.research.data.sources import CORPORA, SOURCES, digest
from tests.loopback import Loopback, Reply
from tests.readers import samples

FOLDER = "coast_league_2025-2026/2026-03-14 - 15-00 Aldwick 1 - 0 Verano"
CAPTION = {
    "gameHomeTeam": samples.HOME,
    "gameAwayTeam": samples.AWAY,
    "lineup": {"home": {"players": [{"name": "Quill", "starting": True}]}, "away": {"players": []}},
    "annotations": [{"gameTime": "1 - 32:10", "description": "Roca is booked for a trip."}],
}
UPSTREAM = {
    "ucl": {"data/commentary_new.csv": samples.ucl(samples.LINES[::-1])},
    "goal": {"data/goal.json": samples.goal(samples.LINES[::-1])[:-1] + ', {"id": 8}]'},
    "sportsmole": {
        "football/data/raw_data/match_1_comm.csv": samples.WRITERS["sports mole"](),
        "football/data/reference_summaries/match_1_report.txt": "Aldwick won.",
    },
    "espn": {"data/raw/12.json": samples.espn()},
    "caption": {
        f"Unanonymize/MatchTime/dataset/SN-Caption/train/{quote(FOLDER)}/Labels-caption.json": json.dumps(CAPTION)
    },
}
IDS = {"ucl": "abc", "goal": "7", "sportsmole": "1", "espn": "12", "caption": "aldwick"}


def address(name):
    return f"/{SOURCES[name].repository}/{SOURCES[name].commit}/{next(iter(UPSTREAM[name]))}"


@pytest.fixture(autouse=True)
def server(tmp_path, monkeypatch):
    shipped, hashes = tmp_path / "shipped", {name: {} for name in SOURCES}
    shipped.mkdir()
    (shipped / "caption.json").write_text(json.dumps({"aldwick": FOLDER}))
    monkeypatch.setattr(sources, "CORPORA", shipped)
    with Loopback() as loopback:
        for name, source in SOURCES.items():
            paths = tuple(path.removeprefix("football/data/") for path in UPSTREAM[name])
            for file in source.files(paths if name == "sportsmole" else (IDS[name],)):
                body = UPSTREAM[name][file.remote].encode()
                loopback.script(f"/{source.repository}/{source.commit}/{file.remote}", body)
                hashes[name] |= {key: digest(content) for key, content in file.unpack(body, file.ids)[1].items()}
        for name, content in {
            "hashes.json": hashes,
            "splits.json": {name: {"train": [match]} for name, match in IDS.items()},
            "sportsmole.json": {"1": {"home": samples.HOME, "away": samples.AWAY, "score": [1, 0]}},
        }.items():
            (shipped / name).write_text(json.dumps(content))
        monkeypatch.setenv("MATCHDESK_CORPUS_URL", loopback.url())
        monkeypatch.setattr(fetching, "CORPORA", shipped)
        yield loopback


def fetch(name, root):
    return CliRunner().invoke(commands, ["fetch", name, "--out", str(root)], catch_exceptions=False).stdout


def test_a_fetched_corpus_is_ready_to_train_on(tmp_path, server):
    root = tmp_path / "corpus"
    assert "text by Sports Mole" in fetch("sportsmole", root)
    fetch("all", root)
    fetch("goal", root)
    assert len(server.requests) == 6  # no file twice
    for name in SOURCES:
        (record,) = load_split(root, name, "train")
        assert samples.lines_of(record) == (
            [("33", "Roca is booked for a trip.")] if name == "caption" else samples.LINES
        )
        assert SOURCES[name].owner in (root / name / "CREDIT.md").read_text()


@pytest.mark.parametrize("name", SOURCES)
def test_a_changed_word_fails_the_hash(tmp_path, server, name):
    server.script(address(name), next(iter(UPSTREAM[name].values())).replace("booked", "sent off").encode())
    with pytest.raises(MatchdeskError, match="fails the hash check"):
        fetch(name, tmp_path / "corpus")
    assert [path.name for path in (tmp_path / "corpus").rglob("*.*")] == ["CREDIT.md"]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [(Reply(status=404), "HTTP 404"), (Reply(b"[" * 99, cut=True), "go on from here"), (b"<html>", "not the file")],
)
def test_a_failed_download_can_be_tried_again(tmp_path, server, reply, cause):
    server.script(address("goal"), reply, UPSTREAM["goal"]["data/goal.json"].encode())
    with pytest.raises(MatchdeskError, match=cause):
        fetch("goal", tmp_path / "corpus")
    fetch("goal", tmp_path / "corpus")
    assert split_ids(tmp_path / "corpus") == {"goal": {"train": ["7"]}}


def test_the_users_own_files_and_splits_are_kept(tmp_path):
    (tmp_path / "goal").mkdir()
    (tmp_path / "goal" / "goal.json").write_text("mine")
    (tmp_path / "splits.json").write_text('{"ucl": {"test": ["abc"]}}')
    with pytest.raises(MatchdeskError, match="Move it away"):
        fetch("all", tmp_path)
    assert (tmp_path / "goal" / "goal.json").read_text() == "mine"
    assert split_ids(tmp_path) == {"ucl": {"test": ["abc"]}}


def test_every_shipped_id_has_a_hash_and_one_split():
    hashes = json.loads((CORPORA / "hashes.json").read_text())
    listed = [
        (s.split("_")[0], match) for s, parts in split_ids(CORPORA).items() for p in parts.values() for match in p
    ]
    assert json.loads((CORPORA / "caption.json").read_text()).keys() == hashes["caption"].keys()
    assert len(set(listed)) == len(listed)
    assert all(match in hashes[name] or f"raw_data/match_{match}_comm.csv" in hashes[name] for name, match in listed)
