"""Every baseline trains and runs, at a tiny size and on random base models. This says nothing of their quality."""

import re
from dataclasses import replace
from functools import partial

import pytest
import torch

from app import newsroom
from app.api import Matchdesk, read_matches
from core.errors import MatchdeskError
from core.match import text_key
from core.report.article import ArticleSettings
from core.store.runs import list_runs
from core.text import is_chinese
from ml.adapters import save_adapter
from ml.labels import plays
from ml.loading import load_base
from ml.research.baselines import examples, judges
from ml.research.baselines.network import collate
from ml.research.baselines.pointer import PointerGenerator
from ml.research.baselines.selectors import ContextSelector
from ml.research.baselines.seq2seq import Bert2bert, MBart
from ml.research.baselines.stages import BASELINES
from ml.research.baselines.trained import trained_network
from ml.research.baselines.turns import SLOTS, Filled
from ml.research.baselines.vocabulary import commonest, joined, tokens
from ml.research.data.records import load_data
from ml.research.running import track_with, write_with
from ml.research.systems import SYSTEMS, find_system
from ml.research.training import baseline_settings, train_any
from tests.fake_models import FakeModels
from tests.research import tiny_systems as tiny

TINY = {"epochs": 1, "width": 16, "hidden": 16, "target_tokens": 12}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("systems")
    tiny.english_corpus(home / "english")
    tiny.chinese_corpus(home / "chinese")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MATCHDESK_MODELS", str(tiny.make_bases(home / "bases")))
        patch.setattr(newsroom, "LocalModels", FakeModels)
        yield home
    judges.bert_score.cache_clear()  # they hold tiny models under real names
    judges.perplexity.cache_clear()


@pytest.fixture
def matchdesk(home, monkeypatch, capsys):
    return partial(tiny.run_command, monkeypatch, capsys)


@pytest.fixture
def adapters(tmp_path, monkeypatch):
    monkeypatch.setenv("MATCHDESK_ADAPTERS", str(tmp_path))
    return tmp_path


def train(system, kind, data, folder, **changes):
    for stage in find_system(kind, system).untrained(folder.joinpath):
        train_any(stage, data, folder / stage, **{**TINY, **changes})


def memorise(network, *examples, steps=300):
    """Without dropout or a schedule, which a network this small has no room for."""
    batch = collate([row for example in examples for row in network.eval().encode(example)])
    optimizer = torch.optim.Adam([weights for weights in network.parameters() if weights.requires_grad], 0.01)
    for _ in range(steps):
        optimizer.zero_grad()
        (loss := network(**batch)).backward()
        optimizer.step()
        if loss < 0.02:
            break


def test_every_stage_belongs_to_a_system_and_has_a_budget_and_the_papers_settings(home):
    assert {stage for system in SYSTEMS if system.name != "matchdesk" for stage in system.stages} == set(BASELINES)
    for stage in BASELINES:
        short, paper = (baseline_settings(stage, home / "english", preset=preset) for preset in (None, "paper"))
        assert (short.minutes, paper.minutes, paper.rank) == (90, None, 0)
        assert short.semantic_weight == (1 if "original" in stage or "textcnn" in stage else 0.7)
    selector = baseline_settings("roberta-selector", home / "english", preset="paper")
    assert (selector.base, selector.learning_rate, selector.batch_size) == ("FacebookAI/roberta-large", 3e-5, 32)


@pytest.mark.parametrize(
    ("stage", "changes", "message"),
    [
        ("pgnet", {"preset": "best"}, "Choose from paper, rewrites"),
        ("pgnet", {"base": "some/model"}, "takes no base"),
        ("pgnet", {"colour": 1}, "no setting named colour"),
        ("selector", {"preset": "paper"}, "Only the baselines"),
        ("bert-gru", {}, "events tied to comments"),
    ],
)
def test_a_wrong_order_to_train_is_explained(home, tmp_path, stage, changes, message):
    with pytest.raises(MatchdeskError, match=message):
        train_any(stage, home / "chinese", tmp_path, **changes)


def test_a_baseline_without_weights_says_how_to_train_it(home, matchdesk):
    code, _, err = matchdesk("write", home / "english/own/matches.json", "--system", "sportssum")
    assert code == 1
    assert "matchdesk train textcnn-selector" in err and "matchdesk train pgnet-original" in err
    rows = matchdesk("eval", "summarizers", home / "english", "--json")[1]
    assert [row["system"] for row in rows] == ["longest", "textrank", "pacsum", "other_report", "matchdesk"]


def test_every_summarizer_trains_and_is_scored(home, adapters, matchdesk):
    names = [system.name for system in SYSTEMS if system.kind == "summarizer"]
    for name in names:
        train(name, "summarizer", home / "english", adapters)
    code, rows, err = matchdesk("eval", "summarizers", home / "english", "--split", "valid", "--words", 30, "--json")
    assert (code, [row["system"] for row in rows]) == (0, names), err
    assert all(row["words"] <= rows[-1]["words"] for row in rows)


def test_the_two_pseudo_labels_differ_only_in_lambda(home, monkeypatch):
    """The judge here prefers the line that shares fewer words, so only ROUGE can find the right one."""
    monkeypatch.setattr(judges.BertScore, "between", lambda _, pairs: [0.8 + 0.01 * ("waves" in b) for _, b in pairs])
    record = load_data(home / "english", "train")[0]
    records = [replace(record, match=replace(record.match, home_sheet=None))]  # the minute is enough
    improved, original = (examples.sentence_pairs(records, BASELINES[s].settings) for s in ("pgnet", "pgnet-original"))
    news = "Quill headed the only goal in the 12th minute."
    assert improved[0] == ("12' Quill heads the ball into the net from six yards.", news)
    assert original[0] == ("14' Quill waves to the stand.", news)


def test_only_training_matches_come_from_the_written_rewrites(tmp_path, monkeypatch):
    root = tiny.english_corpus(tmp_path / "corpus")
    told = {match: {text_key(tiny.CHATTER[0]): {"attempts": [{"sentence": f"Of {match}."}]}} for match in "03"}
    monkeypatch.setattr(plays, "_rows", lambda: {("own", match): rows for match, rows in told.items()})
    assert examples.written_pairs(root) == [(f"5' {tiny.CHATTER[0]}", "Of 0.")]


@pytest.mark.parametrize("copying", [True, False])
def test_only_the_pointer_can_write_a_name_it_never_saw(copying):
    torch.manual_seed(0)
    pairs = [(f"now Name{n} shoots wide", f"Name{n} shot wide again.") for n in range(8)]
    settings = replace(BASELINES["pgnet"].settings, width=16, hidden=16)
    network = PointerGenerator(settings, commonest((" ".join(pair) for pair in pairs), 50), copying)
    memorise(network, pairs[0], steps=70)
    assert (network.rewrite(["now Ordóñez shoots wide"]) == ["Ordóñez shot wide again."]) == copying


@pytest.mark.parametrize("text", ["Quill (on loan) made it 2-1, in O'Dea's 45+2 minutes.", "第12分钟，高远破门。"])
def test_words_join_back_into_their_text(text):
    assert joined(tokens(text)) == text


def test_the_papers_gpt2_is_taught_every_next_token(home):
    network = BASELINES["gpt2-team"].network(replace(BASELINES["gpt2-team"].settings, whole_sequence=True))
    (row,) = network.encode((["Goal!"], [[Filled(0, ("Quill",))]]))
    assert row["labels"].tolist() == [*row["ids"][1:].tolist(), network.events_close]


def test_quiet_comments_take_turns_and_weigh_as_much_as_they_are_many(home):
    network = BASELINES["gpt2-team"].network(BASELINES["gpt2-team"].settings)
    rows = network.encode((["Goal!", *(f"Throw-in {n}." for n in range(6))], [[Filled(0)], *[[]] * 6]))
    epochs = [network.for_epoch(rows, epoch) for epoch in range(3)]
    assert [[int(row["weight"]) for row in epoch] for epoch in epochs] == [[1, 3, 3]] * 3
    assert {id(row["ids"]) for epoch in epochs for row in epoch} == {id(row["ids"]) for row in rows}


def test_the_selectors_target_is_in_the_middle_of_a_full_window(home):
    selector = ContextSelector(replace(BASELINES["roberta-selector"].settings, targets=1, source_tokens=64))
    rows = selector.encode((["The rain is heavier now."] * 41, [0] * 41))
    owners = rows[20]["owners"].tolist()
    assert len(rows) == 41 and 50 < len(owners) <= 64
    assert abs(owners.index(0) - owners[::-1].index(0)) <= owners.count(0) + 1


def test_mbart_is_told_the_language(home):
    network = MBart(baseline_settings("mbart", home / "chinese"))
    assert network.tokenizer.convert_ids_to_tokens(network.opening) == ["</s>", "zh_CN"]


@pytest.mark.parametrize(
    ("system", "rank", "players"),
    [("bert_gru", 0, [None] * 3), ("gpt2_team", 8, [None] * 3), ("gpt2_player", 0, ["Quill", "Roca", "Ibarra"])],
)
def test_a_tracker_learns_a_match_and_knows_it_when_loaded_again(home, adapters, matchdesk, system, rank, players):
    train(system, "tracker", home / "english", adapters, rank=rank, hidden=64)
    stage, records = system.replace("_", "-"), load_data(home / "english", "train")
    network = trained_network(stage, adapters / stage)
    memorise(network, examples.tracked_turns(records, network.settings)[0])
    save_adapter(network, adapters / stage)
    state = track_with(system, records[0].match)
    found = [(event.type, event.team, event.minute.base) for event in state.events]
    assert found == [("goal", "home", 12), ("yellow_card", "away", 33), ("substitution", "away", 70)]
    assert ([event.player for event in state.events], state.score) == (players, (1, 0))
    rows = matchdesk("eval", "trackers", home / "english", "--systems", f"majority,{system}", "--json")[1]
    assert [(row["system"], row["f1"] > 0) for row in rows] == [("majority", False)] * 2 + [(system, True)]


def test_training_goes_on_with_the_earlier_vocabulary(home, tmp_path):
    train_any("abs-pgnet", home / "english", tmp_path / "first", **TINY)
    card = train_any("abs-pgnet", home / "english", tmp_path / "second", tmp_path / "first", epochs=1, matches=1)
    assert len(card["runs"]) == 2


def test_chinese_is_labelled_trained_written_and_scored(home, matchdesk):
    corpus = home / "chinese"
    (record,) = load_data(corpus, "test")
    pairs = examples.sentence_pairs([record], baseline_settings("bert2bert", corpus))
    assert pairs[1] == ("第61分钟 米乐禁区外远射被扑出", "第60分钟，米乐远射被扑出。")
    for stage, epochs in (("roberta-selector", 1), ("bert2bert", 8)):
        code, _, err = matchdesk("train", stage, "--data", corpus, "--epochs", epochs, "--learning-rate", 0.02)
        assert code == 0, err
    file = corpus / "own/matches.json"
    code, articles, err = matchdesk("write", file, "--system", "bert2bert_reranked", "--words", 30, "--json")
    assert code == 0, err
    assert is_chinese(articles[2]["text"]) and " " not in articles[2]["sentences"][0]["text"]
    assert {"importance", "perplexity", "redundancy", "mmr"} <= articles[2]["sentences"][0]["ranking"].keys()
    rows = {
        row["system"]: row
        for row in matchdesk("eval", "summarizers", corpus, "--words", 20, "--split", "test", "--json")[1]
    }
    code, papers, err = matchdesk("eval", "summarizers", corpus, "--words", 20, "--paper-budget", "--json")
    assert code == 0 and {row["system"]: row["words"] for row in papers}["textrank"] > 20, err
    assert "bert2bert" in rows and "matchdesk" not in rows
    assert rows["textrank"]["words"] == 20 and rows["longest"]["rouge2"] > 0
    assert "English models only" in matchdesk("write", file)[2]
    assert "another language" in matchdesk("write", home / "english/own/matches.json", "--system", "bert2bert")[2]


def test_an_extract_cites_its_comments_and_ends_on_a_sentence(home, matchdesk, tmp_path):
    file = home / "english/own/matches.json"
    match = read_matches(file)[0]
    with Matchdesk() as desk:
        article = desk.write(match, words=25, system="textrank")
        assert desk.track(match, system="majority")["events"] == []
        with pytest.raises(MatchdeskError, match="Corrections apply only"):
            desk.write(match, system="textrank", corrections=True)
    assert all(
        s["text"] in match.comments[s["sources"][0]].text and s["text"][-1] in ".!" for s in article["sentences"]
    )
    assert write_with("pacsum", match, ArticleSettings(words=25), ending="exact").words == 25
    assert matchdesk("write", file, "--system", "textrank", "--words", 25, "--out", tmp_path / "r.txt")[0] == 0
    assert article["text"] in (tmp_path / "r.txt").read_text(encoding="utf-8")


def test_the_tables_that_train_do_all_their_trainings_once(home, matchdesk, monkeypatch):
    for stage in ("bert-gru", "abs-lstm"):
        monkeypatch.setitem(
            BASELINES, stage, replace(BASELINES[stage], settings=replace(BASELINES[stage].settings, **TINY))
        )
    sparsity = ("experiment", "sparsity", home / "english", "--systems", "bert_gru", "--json")
    code, rows, err = matchdesk(*sparsity)
    assert (code, [row["sparsity"] for row in rows]) == (0, ["0%", "20%", "40%", "60%", "80%"]), err
    assert err.count("Training bert-gru") == 5 and "Training" not in matchdesk(*sparsity)[2]

    code, rows, err = matchdesk("experiment", "clean-vs-noisy", home / "english", "--systems", "abs_lstm", "--json")
    assert (code, len(rows)) == (0, 4), err
    assert all(0 < row["bertscore"] <= 100 for row in rows)
    assert [model["settings"]["clean"] for model in list_runs()[0].settings["weights"].values()] == [True, False]

    code, rows, err = matchdesk(
        "experiment", "trackers", home / "english", "--systems", "bert_gru", "--train", "--json"
    )
    assert (code, len(rows), find_system("tracker", "bert_gru").ready) == (0, 1, True), err


def test_the_guides_example_runs(home, request, monkeypatch, capsys):
    monkeypatch.chdir(root := request.config.rootpath)
    (example,) = re.findall(r"```python\n(.*?)```", (root / "docs/research.md").read_text(encoding="utf-8"), re.S)
    exec(example)
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == ["textrank", "last"]


def test_an_untrained_bert2bert_decodes_as_its_base_model_does(home):
    settings = BASELINES["bert2bert"].settings
    network, base = Bert2bert(settings).eval(), load_base("AutoModelForCausalLM", settings.base, is_decoder=True).eval()
    (row,) = network.encode(("Quill heads wide.", "Quill headed the ball wide."))
    source, target = row["source"][None], row["target"][None]
    ours = network.model(input_ids=source, decoder_input_ids=target, output_hidden_states=True).decoder_hidden_states
    assert torch.allclose(ours[-1], base(input_ids=target, output_hidden_states=True).hidden_states[-1], atol=1e-5)


def test_an_event_is_written_even_if_its_side_is_a_toss_up(home):
    network = BASELINES["gpt2-team"].network(BASELINES["gpt2-team"].settings)

    def chosen(home_goal, away_goal, nothing):
        chances = torch.full((network.events_close + 1,), 1e-9)
        chances[[network.first_slot, network.first_slot + 1, -1]] = torch.tensor([home_goal, away_goal, nothing])
        return network.parsed([int(network.choose(chances.log()))])

    assert [SLOTS[event.slot] for event in chosen(0.29, 0.31, 0.4)] == [("goal", "away")]
    assert chosen(0.2, 0.2, 0.6) == []


def test_bert2bert_learns_to_write_what_its_comment_says(home):
    torch.manual_seed(0)
    network = Bert2bert(replace(BASELINES["bert2bert"].settings, rank=1, target_tokens=12))
    pairs = [(f"{name} fires wide.", f"{name} fired a shot.") for name in tiny.SQUADS[0]]
    memorise(network, *pairs)
    assert network.rewrite([comment for comment, _ in pairs]) == [sentence for _, sentence in pairs]
