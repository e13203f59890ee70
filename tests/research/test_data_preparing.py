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
from ml.corpus import SPLITS, corpus_root, load_split, split_ids
from ml.research.data.soccer import soccer_json, stamps
from ml.research.data.splits import make_splits
from tests.readers import samples
from tests.readers.test_chinese import NEWS, k_sportssum, sportssum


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
        (game / "live.json").write_text(sportssum())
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
