"""The experiments that train nothing, on invented matches and the keyword stand-ins for the models."""

import csv
from dataclasses import replace
from functools import partial

import pytest

from app import newsroom
from core.desk import Desk, complete
from core.errors import MatchdeskError
from core.readers.demo import demo_paths
from core.readers.files import read_file
from core.selection import SelectorRequest
from core.store.runs import Run, list_runs, load_run, runs_folder, save_run
from core.tracking.state import Event, State
from ml.research.baselines.turns import at_sparsity, gold_slots
from ml.research.data.records import load_data
from ml.research.evaluation.tallies import measured
from ml.research.experiments.ablated import WithoutMatchContext, WithoutPlays, without_neighbours
from ml.research.experiments.setup import data_hash
from ml.research.experiments.states import filled_cells
from tests.fake_models import FakeModels
from tests.research import tiny_systems as tiny

HARBOUR, COAST = (read_file(path)[0] for path in demo_paths())
OPENING = replace(HARBOUR.match, comments=HARBOUR.match.comments[:24])  # it has a goal


@pytest.fixture
def corpus(tmp_path):
    return tiny.english_corpus(tmp_path / "corpus")


@pytest.fixture
def experiment(corpus, monkeypatch, capsys):
    monkeypatch.setattr(newsroom, "LocalModels", FakeModels)
    run = partial(tiny.run_command, monkeypatch, capsys, "experiment")
    return lambda name, *flags: run(name, corpus, "--no-bertscore", *flags)


def by(rows, *labels):
    return {" ".join(row[label] for label in labels): row for row in rows}


def test_the_statistics_are_those_of_the_corpus(experiment):
    texts = by(experiment("report-statistics", "--json")[1], "text")
    assert (texts["published report"]["sentences"], texts["cleaned report"]["sentences"]) == (3, 2)
    events = by(experiment("event-statistics", "--json")[1], "event", "side")
    assert [events[f"goal {side}"]["events"] for side in ("home", "away", "both")] == [6, 0, 6]
    assert events["substitution away"]["players"] == 12
    (row,) = experiment("density", "--json")[1]
    assert (row["turns_a_match"], row["information_density"]) == (11, round(3 / 11, 4))


def test_trackers_are_scored_slot_by_slot_on_the_test_split(experiment):
    _, rows, err = experiment("trackers", "--json")
    rows = by(rows, "system", "level")
    floor = rows["majority team"]
    assert (floor["accuracy"], floor["positive_recall"], floor["matches"]) == (round(107 / 110, 4), 0, 2)
    assert rows["matchdesk player"]["f1"] == 1
    assert "bert_gru, gpt2_team, gpt2_player" in err
    slots = by(experiment("events-by-side", "--systems", "matchdesk", "--json")[1], "event", "side")
    assert (len(slots), slots["goal home"]["f1"], slots["goal away"]["f1"]) == (10, 1, None)


def test_a_wrong_name_is_right_only_at_team_level(corpus):
    record = load_data(corpus)[0]
    state = State("", "", events=(Event("", "goal", "home", "Marsh", record.match.comments[2].id),))
    assert [sum(cell.right for cell in filled_cells(record, state, level)) for level in ("team", "player")] == [1, 0]


@pytest.mark.parametrize("share", [0, 0.2, 0.4, 0.6, 0.8])
def test_sparsity_keeps_the_count_and_the_order(share):
    eventful = sum(map(bool, gold_slots(COAST)))
    (thinned,) = at_sparsity([COAST], share, 0)
    kept = thinned.match.comments
    assert len(kept) == eventful and list(kept) == [comment for comment in COAST.match.comments if comment in kept]
    assert sum(not slots for slots in gold_slots(thinned)) == round(share * eventful)
    assert [thinned] == at_sparsity([COAST], share, 0)


def test_a_run_is_printed_saved_and_stored_alike(experiment, tmp_path):
    outs = [part for suffix in ("json", "csv", "tex") for part in ("--out", tmp_path / f"t.{suffix}")]
    code, table, _ = experiment("summarizers", "--seed", 7, *outs)
    (run,) = list_runs()
    assert (code, run.seed, run.settings["split"]) == (0, 7, "test")
    assert Run.model_validate_json((tmp_path / "t.json").read_bytes()) == run
    rows = list(csv.DictReader((tmp_path / "t.csv").read_text().splitlines()))
    assert [float(row["rouge2"]) for row in rows] == [row.values["rouge2"] for row in run.rows]
    assert all(float(row["rouge2_low"]) <= float(row["rouge2"]) <= float(row["rouge2_high"]) for row in rows)
    latex = (tmp_path / "t.tex").read_text()
    assert (
        r"other\_report & cleaned" in latex and r"95\%" in latex and run.data_hash in latex and run.data_hash in table
    )


def test_the_ablations_and_the_sweep_have_their_rows(experiment):
    rows = by(experiment("ablations", "--json")[1], "variant")
    assert {"full", "no_plays", "no_match_context", "no_read_back_check", "no_fact_check"} < set(rows)
    assert (rows["no_plays"]["right_result"], rows["no_rewriter"]["rewritten_sentences"]) == (1, 0)
    assert (rows["full"]["rouge2_p"], rows["no_match_context"]["rouge2_p"]) == (None, 1)
    rows = by(experiment("mmr-sweep", "--json")[1], "importance", "fluency", "redundancy")
    assert len(rows) == 21 and "0.6 0.2 0.2" in rows
    assert list_runs()[0].settings["split"] == "valid"


class Inventing(FakeModels):
    def run(self, requests):
        stage, outputs = requests[0].stage, super().run(requests)
        return [[w.replace(".", " from 71 yards.") for w in out] for out in outputs] if stage == "rewriter" else outputs


def test_only_without_its_check_does_an_invention_reach_the_article():
    checks = ((), ("names", "read_back", "support"), ("numbers", "details", "read_back", "support"))
    texts = [complete(Desk(OPENING, waived=waived), Inventing()).article().text for waived in checks]
    assert ["71 yards" in text for text in texts] == [False, False, True]


def test_without_plays_or_context_their_sentences_go_and_the_goals_stay():
    def kinds(desk):
        return {sentence.kind for sentence in complete(desk(HARBOUR.match), FakeModels()).article().sentences}

    full, no_plays, no_context = map(kinds, (Desk, WithoutPlays, WithoutMatchContext))
    assert {"goal", "chance", "context"} <= full and "goal" in no_plays & no_context
    assert "chance" in no_context - no_plays and "context" in no_plays
    assert not complete(WithoutMatchContext(HARBOUR.match), FakeModels()).material().state.context


def test_each_rules_share_of_the_pseudo_labels(experiment):
    (row,) = experiment("label-rules", "--json")[1]
    assert [row[rule] for rule in ("minute", "event", "players", "none")] == [0.6667, 0, 0, 0.3333]


def test_without_context_each_sentence_is_a_window():
    class Counting(FakeModels):
        def run(self, requests):
            return [[len(request.sentences)] for request in requests]

    models = without_neighbours(Counting())
    assert models.run([SelectorRequest(tuple("abcd"), 1, 2)]) == [[1, 1]]
    assert models.versions["selector"] != FakeModels.versions["selector"]


def test_an_interval_is_as_wide_as_theory_says_and_follows_the_seed():
    tallies = [{"share": (n % 2, 1), "never": (0, 0)} for n in range(400)]
    row = measured({}, tallies, 0)
    assert row.values == {"share": 0.5, "never": None, "matches": 400}
    assert row.intervals["share"] == pytest.approx((0.451, 0.549), abs=0.008)
    assert row == measured({}, tallies, 0) and not measured({}, tallies[:1], 0).intervals


def test_the_data_hash_follows_the_content_and_not_the_order():
    other = replace(COAST, reference=replace(COAST.reference, report="Another report."))
    assert data_hash([HARBOUR, COAST]) == data_hash([COAST, HARBOUR]) != data_hash([HARBOUR, other])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["best"], "no experiment named best"),
        (["density", "--out", "table.xls"], "must end in one of"),
        (["trackers", "--systems", "bert_gru"], "matchdesk train bert-gru"),
        (["clean-vs-noisy", "--systems", "textrank"], "textrank is not one"),
        (["sparsity", "--systems", "bert_gru", "--split", "train"], "scores valid or test"),
    ],
)
def test_a_wrong_experiment_gets_one_message_and_stores_nothing(experiment, arguments, message):
    code, _, err = experiment(*arguments)
    assert (code, len(err.splitlines()), list_runs()) == (1, 1, [])
    assert message in err


def test_a_table_never_overwrites_the_data(experiment, corpus):
    assert "part of the data" in experiment("density", "--out", corpus / "splits.json")[2]


def test_damaged_and_newer_runs_are_refused_and_left_alone():
    run = Run(name="density", seed=0, data_hash="0", rows=())
    save_run(run)
    save_run(run.model_copy(update={"id": "newer", "version": 2}))
    (runs_folder() / "cut.json").write_text('{"version": 1, ')
    assert list_runs() == [run] and len(list(runs_folder().iterdir())) == 3
    for name, message in (("newer", "newer Matchdesk"), ("cut", "not a readable"), ("../default", "no stored run")):
        with pytest.raises(MatchdeskError, match=message):
            load_run(name)
