"""Every match here is invented."""

import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from app.commands.data import commands
from core.clock import parse_minute
from core.errors import MatchdeskError
from core.match import make_comments
from core.readers.demo import demo_paths
from core.readers.files import read_file, read_text
from core.reference import GoldEvent
from ml.corpus import SPLITS, corpus_root, load_split, split_ids
from ml.research.data import exposure, soccer
from ml.research.data.gold import with_tidy_gold
from ml.research.data.records import load_data
from ml.research.data.soccer import soccer_json, stamps
from ml.research.data.splits import make_splits
from ml.selector.report_minutes import report_minute
from tests.readers import samples
from tests.readers.test_chinese import NEWS, k_sportssum, sportssum
from tests.research import tiny_systems as tiny


def run(*arguments):
    return CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)


@pytest.mark.parametrize(
    ("minutes", "expected"),
    [
        ("- 1 - 9 45+2 - - 46 90 -", "START 1 1 9 45+2 BREAK BREAK 46 90 END"),
        ("45+1 - 45 90+3 - 91", "45+1 BREAK 45 90+3 90+3 91"),
    ],
)
def test_comments_without_a_minute(minutes, expected):
    assert stamps(make_comments((parse_minute(minute), "Text") for minute in minutes.split())) == expected.split()


def test_the_split_is_70_15_15_whatever_the_order():
    ids = [str(number) for number in range(200)]
    splits = make_splits(ids)
    assert [len(splits[split]) for split in SPLITS] == [140, 30, 30]
    assert sorted(sum(splits.values(), [])) == sorted(ids)
    assert splits == make_splits(ids[::-1]) != make_splits(ids, seed=1)


def test_gold_events_survive_soccers_format():
    (record,) = read_file(demo_paths()[1])
    (again,) = read_text(json.dumps({"0": soccer_json(record)}), "again")
    before, after = ([replace(e, comment_id=None) for e in r.reference.events] for r in (record, again))
    assert before == after != []


def test_prepare_makes_a_corpus_without_scorelines(tmp_path):
    matches = [samples.match_file(date=f"2026-03-{day}") for day in (11, 12, 13, 14, 14)]
    (tmp_path / "in.jsonl").write_text("\n".join(matches), encoding="utf-8")
    assert "Left out 1" in run("prepare", tmp_path / "in.jsonl", "--out", tmp_path / "corpus").stderr
    assert [len(load_split(tmp_path / "corpus", "soccer", split)) for split in SPLITS] == [2, 1, 1]
    commentary = json.loads((tmp_path / "corpus/soccer/soccer.json").read_bytes())["0"]["commentary"]
    assert (commentary["START"], commentary["90+3"]) == (samples.LINES[0][1], "Full-time:")
    with pytest.raises(MatchdeskError, match="already splits"):
        run("prepare", tmp_path / "in.jsonl", "--out", tmp_path / "corpus")


def test_chinese_corpora_become_sources(tmp_path):
    for number in "123":
        (game := tmp_path / "sportssum" / f"game_{number}").mkdir(parents=True)
        (game / "live.json").write_text(sportssum().replace(json.dumps("劲射")[1:-1], number))
        (game / "news.txt").write_text(NEWS, encoding="utf-8")
        (tmp_path / "k").mkdir(exist_ok=True)
        (tmp_path / "k" / f"{number}.json").write_text(k_sportssum().replace("远射", number), encoding="utf-8")
    for source in ("sportssum", "k"):
        run("split", tmp_path / source)
        for split in SPLITS:
            (record,) = load_split(tmp_path, source, split)
            assert [record.source_id] == split_ids(tmp_path)[source][split] and record.reference.report


def test_chinese_pseudo_labels_follow_the_reports_minutes(tmp_path, monkeypatch):
    import numpy

    from ml.selector import pseudo_labels

    class Indifferent:
        def score(self, texts, _news):
            return [numpy.zeros(len(texts))] * 3

    bases = []
    monkeypatch.setattr(pseudo_labels, "bert_scorer", lambda base: bases.append(base) or Indifferent())
    (tmp_path / "k.json").write_text(k_sportssum(), encoding="utf-8")
    (record,) = read_file(tmp_path / "k.json", any_language=True)
    texts = {comment.id: comment.text for comment in record.match.comments}
    chosen = pseudo_labels.pseudo_labels(record, record.match.comments, [])
    assert {texts[s.comment_id][s.start : s.end] for s in chosen} == {
        "林小舟右路传中，高远头球破门！！",
        "山城队白鹭禁区外劲射被扑出",
    }
    assert bases == [pseudo_labels.CHINESE_BASE]


def test_a_file_in_a_sources_subfolder_belongs_to_the_corpus(tmp_path):
    (tmp_path / "splits.json").write_text("{}")
    assert corpus_root(tmp_path / "sportsmole" / "raw_data" / "match.json") == tmp_path.resolve()


def soccer_files(folder, sizes):
    folder.mkdir(parents=True)
    games = iter(tiny.dozen())
    for name, size in sizes.items():
        (folder / name).write_text(json.dumps({str(number): next(games) for number in range(size)}))


def scorers(root, source):
    return {split: {r.reference.events[0].player for r in load_split(root, source, split)} for split in SPLITS}


def test_soccers_own_split_is_kept_though_each_file_counts_from_0(tmp_path):
    soccer_files(tmp_path / "my_soccer", {"train.json": 5, "val.json": 3, "test.json": 4})
    run("split", tmp_path / "my_soccer")
    names = [game["home_lineup"][0][1] for game in tiny.dozen()]
    official = {"train": set(names[:5]), "valid": set(names[5:8]), "test": set(names[8:])}
    assert scorers(tmp_path, "my_soccer") == official
    assert len(load_data(tmp_path / "my_soccer/test.json", "test")) == len(load_data(tmp_path, "test")) == 4
    run("prepare", tmp_path / "my_soccer", "--out", tmp_path / "from corpus")
    (tmp_path / "splits.json").unlink()
    run("prepare", tmp_path / "my_soccer", "--out", tmp_path / "from names")
    assert scorers(tmp_path / "from corpus", "soccer") == scorers(tmp_path / "from names", "soccer") == official


def test_an_id_that_two_files_use_is_never_guessed_at(tmp_path):
    soccer_files(tmp_path / "own", {"a.json": 2, "b.json": 2})
    (tmp_path / "splits.json").write_text('{"own": {"test": ["0"]}}')
    with pytest.raises(MatchdeskError, match="Several files"):
        load_data(tmp_path, "test")


def test_what_the_shipped_models_learnt_from_is_never_prepared_as_a_test(tmp_path, monkeypatch):
    soccer_files(tmp_path / "own", {"all.json": 12})
    learnt = load_data(tmp_path / "own")[:8]
    monkeypatch.setattr(soccer, "shipped_marks", lambda: [exposure.marks(record.match) for record in learnt])
    run("prepare", tmp_path / "own", "--out", tmp_path / "out")
    assert scorers(tmp_path / "out", "soccer")["train"] == {r.reference.events[0].player for r in learnt}


def test_a_file_that_is_no_match_is_named_and_passed_over(tmp_path, capsys):
    soccer_files(tmp_path / "own", {"all.json": 3})
    (tmp_path / "own/notes.json").write_text('{"colour": "red"}')
    assert len(load_data(tmp_path / "own")) == 3 and "notes.json" in capsys.readouterr().err
    with pytest.raises(MatchdeskError, match="not match commentary"):
        load_data(tmp_path / "own/notes.json")


def test_a_match_in_two_files_is_in_one_split(tmp_path):
    soccer_files(tmp_path / "own", {"a.json": 8})
    (tmp_path / "own/b.json").write_text(json.dumps(dict(enumerate(tiny.dozen()[4:]))))
    run("split", tmp_path / "own")
    assert sum(map(len, scorers(tmp_path, "own").values())) == len(load_data(tmp_path)) == 12


def test_the_names_of_files_keep_their_split_inside_another_corpus(tmp_path):
    soccer_files(tmp_path / "own", {"train.json": 5, "val.json": 3, "test.json": 4})
    (tmp_path / "splits.json").write_text('{"other": {"test": ["0"]}}')
    run("prepare", tmp_path / "own", "--out", tmp_path / "out")
    assert [len(ids) for ids in split_ids(tmp_path / "out")["soccer"].values()] == [5, 3, 4]


def test_a_match_that_a_split_lists_and_the_folder_lacks_is_named(tmp_path, capsys):
    soccer_files(tmp_path / "own", {"all.json": 3})
    (tmp_path / "splits.json").write_text('{"own": {"test": [1, 99]}}')
    assert len(load_data(tmp_path, "test")) == 1 and "such as 99" in capsys.readouterr().err


def test_gold_is_listed_once_and_names_only_players():
    (record,) = read_file(demo_paths()[1])
    goal, change = GoldEvent("goal", "home", "Quill"), GoldEvent("substitution", "home", "Marsh", "Substitution")
    record = replace(record, reference=replace(record.reference, events=(goal, goal, change, change)))
    assert with_tidy_gold(record).reference.events == (goal, goal, replace(change, player_off=""))


@pytest.mark.parametrize(
    ("words", "minute"),
    [
        ("in the third minute", 3),
        ("with a 90+3rd minute winner", 93),
        ("in the 45th+2 minute", 47),
        ("a 78th-minute header", 78),
        ("in the fourth minute of stoppage time", 94),
        ("two minutes into first-half added time", 47),
        ("five minutes after the restart", 50),
        ("12 minutes from time", 78),
        ("after just six minutes", 6),
        ("three minutes later", None),
    ],
)
def test_a_reports_minute(words, minute):
    assert report_minute(f"Quill struck {words}.") == minute


def test_a_match_and_its_prepared_copy_count_once(tmp_path):
    (tmp_path / "mine").mkdir()
    for day in (11, 12, 13):
        (tmp_path / "mine" / f"{day}.json").write_text(samples.match_file(date=f"2026-03-{day}"), encoding="utf-8")
    run("split", tmp_path / "mine")
    before = load_data(tmp_path)
    run("prepare", tmp_path, "--out", tmp_path)
    assert load_data(tmp_path) == before and len(load_data(tmp_path, source="soccer")) == len(before)
