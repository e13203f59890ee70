"""Training through the command line, on tiny random bases and a corpus made of the demo match."""

import json
import os
import signal
import socket
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
import torch
from safetensors.torch import load_file

from app import cli, newsroom
from app.commands import training as command
from core.copy.document import Copy, Passage
from core.copy.pieces import Piece
from core.desk import Desk, complete
from core.errors import MatchdeskError
from core.names.linking import linker_for
from core.readers.demo import demo_paths
from core.readers.files import read_file
from core.reading.prompts import Question, Tagged, make_prompt
from core.reading.requests import TrackerRequest
from core.reading.vocabulary import ROLES
from core.report.briefs import Brief
from core.report.requests import RewriterRequest
from core.selection import SelectorRequest
from core.store.records import Work
from core.store.store import Store
from core.tracking import corrections
from core.tracking.state import Event
from ml import catalogue, downloading
from ml.adapters import adapter_tensors
from ml.catalogue import CHECKPOINT, WEIGHTS, adapter_folder, library_folder, read_card
from ml.job import Job, Settings
from ml.rewriter.network import RewriterNetwork
from ml.rewriter.rewriter import WORDINGS, Rewriter
from ml.selector.network import SelectorNetwork, collate
from ml.selector.selector import Selector
from ml.tracker.network import TrackerNetwork
from ml.tracker.tracker import Tracker
from ml.training import loop
from ml.training.loop import train
from ml.training.progress import STOP_SIGNALS, STOP_WITH_STDIN, Supervisor, supervised
from ml.training.stages import STAGES
from tests.fake_models import FakeModels
from tests.models.tiny_bases import tiny_base, tiny_tokenizer
from tests.readers import samples
from tests.scripted import make_match

RECORD = read_file(demo_paths()[0])[0]
CPU = torch.device("cpu")
FAMILIES = {"tracker": "gpt2", "selector": "roberta", "rewriter": "bart"}
slow = pytest.mark.skipif(not os.environ.get("MATCHDESK_SLOW_TESTS"), reason="slow: set MATCHDESK_SLOW_TESTS=1")


@pytest.fixture(autouse=True)
def surroundings(monkeypatch, tmp_path):
    """On the CPU, with no shipped models, and with a stand-in for the one real model that pseudo-labels need."""
    scorer = SimpleNamespace(score=lambda texts, *_, **__: [torch.ones(len(texts))] * 3)
    monkeypatch.setattr("ml.selector.pseudo_labels.bert_scorer", lambda *_, **__: scorer)
    make_job, settings = STAGES["tracker-head"]
    monkeypatch.setitem(STAGES, "tracker-head", (make_job, replace(settings, epochs=2)))
    monkeypatch.setattr(catalogue, "ROOT", tmp_path / "no resources")
    monkeypatch.setattr(newsroom, "LocalModels", FakeModels)
    monkeypatch.setenv("MATCHDESK_DEVICE", "cpu")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))  # the log
    handlers = {number: signal.getsignal(number) for number in STOP_SIGNALS}
    yield
    for number, handler in handlers.items():
        signal.signal(number, handler)


@pytest.fixture(scope="module")
def tokenizer():
    return tiny_tokenizer()


@pytest.fixture(scope="module")
def bases(tmp_path_factory, tokenizer):
    return {stage: tiny_base(tmp_path_factory.mktemp(family), family, tokenizer) for stage, family in FAMILIES.items()}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    root = tmp_path_factory.mktemp("corpus")
    comments = RECORD.match.comments[:32]
    data = {"commentary": [[str(c.minute or ""), c.text] for c in comments[::-1]], "news": [RECORD.reference.report]}
    game = {"home": "aldwick-rovers", "guest": "sporting-verano", "data": data}
    (root / "goal").mkdir()
    (root / "goal/goal.json").write_text(json.dumps([{**game, "id": 9001}, {**game, "id": 9002}]))
    (root / "ucl").mkdir()
    (root / "ucl/commentary_new.csv").write_text(samples.ucl(), encoding="utf-8")
    splits = {"goal": {"train": [9001], "valid": [9002]}, "ucl": {"valid": ["abc"]}}
    (root / "splits.json").write_text(json.dumps(splits))
    return root


@pytest.fixture(scope="module", autouse=True)
def few_invented_examples(tmp_path_factory):
    """Reading them all would take longer than the training."""
    root = tmp_path_factory.mktemp("resources")
    (root / "labels/examples").mkdir(parents=True)
    for name in ("examples/goals.txt", "examples/played_goals.jsonl"):
        lines = (catalogue.ROOT / "labels" / name).read_text(encoding="utf-8").splitlines()
        (root / "labels" / name).write_text("\n".join(lines[:12]), encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ml.labels.cases.ROOT", root)
        yield


@pytest.fixture
def matchdesk(monkeypatch, capsys):
    """Gives the exit status, the events and stderr. `cancel_at` is the part and the step at which to press Ctrl+C."""
    print_json = command.print_json

    def run(*arguments, cancel_at=None):
        def watch(event):
            print_json(event)
            if event["event"] == "step" and (event["part"], event["step"]) == cancel_at:
                signal.raise_signal(signal.SIGINT)

        monkeypatch.setattr(command, "print_json", watch)
        monkeypatch.setattr(sys, "argv", ["matchdesk", "train", "--json", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        out, err = capsys.readouterr()
        return stopped.value.code, [json.loads(line) for line in out.splitlines()], err

    return run


@pytest.fixture
def trial(bases, corpus):
    return lambda stage: [stage, "--data", corpus, "--base", bases[stage], "--limit", 6, "--batch-tokens", 100]


def steps(events):
    return [(event["part"], event["step"]) for event in events if event["event"] == "step"]


@pytest.mark.parametrize(
    ("stage", "load", "request_"),
    [
        ("tracker", Tracker, TrackerRequest(Question(" Smith scores.", 0, (Tagged(1, 6, "first_player", 0),)))),
        ("selector", Selector, SelectorRequest(("Smith shoots.", "A throw-in."), 0, 2)),
        (
            "rewriter",
            lambda *where: Rewriter(*where, use_torch=True),
            RewriterRequest(Brief("wide", "Smith", "Smith shoots.")),
        ),
    ],
)
def test_a_stage_trains_into_the_library_and_loads(stage, load, request_, matchdesk, trial):
    code, events, err = matchdesk(*trial(stage), "--epochs", 1, "--batch-tokens", 2000)
    assert code == 0, err
    folder = library_folder() / f"{stage}-1"
    assert events[-1] == {"event": "finished", "model": folder.name, "folder": str(folder), "in_use": True}
    assert events[1]["loss"] > 0 and events[1]["seconds_left"] >= 0 and events[1]["device"].startswith("cpu")
    assert {path.name for path in folder.iterdir()} == {WEIGHTS, "card.json", "trained_on.json"}
    assert {"data", "data_hash", "commit", "settings", "hardware", "validation"} <= read_card(folder)["runs"][0].keys()
    (answer,) = load(adapter_folder(stage), CPU)([request_])
    assert len(answer) == (WORDINGS if stage == "rewriter" else 2)


def test_a_run_cancelled_in_each_of_its_parts_ends_as_an_unbroken_one(matchdesk, trial, tmp_path):
    """The tracker has dropout, and a second part that starts from the first one's files."""
    arguments = [*trial("tracker"), "--epochs", 2, "--limit", 3, "--batch-tokens", 1]
    _, unbroken, _ = matchdesk(*arguments, "--out", tmp_path / "whole")
    code, first, _ = matchdesk(*arguments, cancel_at=(1, 1))
    assert (code, first[-1]["event"], first[-1]["resumable"]) == (130, "cancelled", True)
    assert matchdesk("--resume", "tracker-1", "--epochs", 3)[0] == 1
    _, second, _ = matchdesk("--resume", "tracker-1", cancel_at=(2, 6))
    code, third, _ = matchdesk("--resume", "tracker-1")
    assert code == 0 and [(run[1]["part"], run[1]["epoch"]) for run in (second, third)] == [(1, 1), (2, 2)]
    assert steps(first + second + third) == steps(unbroken)
    whole, resumed = tmp_path / "whole/tracker", library_folder() / "tracker-1"
    assert (resumed / WEIGHTS).read_bytes() == (whole / WEIGHTS).read_bytes()
    assert [r["validation"] for r in read_card(resumed)["runs"]] == [r["validation"] for r in read_card(whole)["runs"]]


class Line(torch.nn.Linear):
    def forward(self, x):
        return super().forward(x).square().mean()


def line_job(value=1.0):
    return Job("line", Line(1, 1), lambda *_: [{"x": torch.tensor([value])}] * 50, dict, "invented")


def test_a_time_budget_ends_the_run_and_its_schedule(tmp_path, monkeypatch):
    rates, step = [], torch.optim.AdamW.step
    monkeypatch.setattr(
        torch.optim.AdamW, "step", lambda self, *a: rates.append(self.param_groups[0]["lr"]) or step(self, *a)
    )
    monkeypatch.setattr(loop, "time", SimpleNamespace(monotonic=lambda: 3.0 * len(rates)))
    card = train(line_job(), Settings("none", 9, 1.0, minutes=1), tmp_path)
    assert (len(rates), card["runs"][0]["epochs_done"], card["runs"][0]["minutes"]) == (20, 1, 1.0)
    assert max(rates) == pytest.approx(1) and rates[-1] < 0.06


def test_a_crash_leaves_a_checkpoint_that_refuses_other_data(tmp_path, monkeypatch):
    def crash(event):
        if event["step"] == 3:
            raise MemoryError

    def resume(job):
        events = []
        with supervised(Supervisor(events.append, resume=True)):
            train(job, settings, tmp_path)
        return events

    settings = Settings("none", 1, 0.1)
    with monkeypatch.context() as patch, pytest.raises(MemoryError), supervised(Supervisor(crash)):
        patch.setattr(loop, "CHECKPOINT_SECONDS", -1)
        train(line_job(), settings, tmp_path)
    with pytest.raises(MatchdeskError, match="data.* has changed"):
        resume(line_job(2.0))
    assert resume(line_job())[0]["step"] == 3
    (tmp_path / CHECKPOINT).write_bytes(b"cut short")
    with pytest.raises(MatchdeskError, match="damaged"):
        resume(line_job())


def test_a_runaway_loss_saves_no_model(tmp_path):
    with pytest.raises(MatchdeskError, match="lower learning rate"):
        train(line_job(1e30), Settings("none", 1, 0.1), tmp_path)
    assert not (tmp_path / WEIGHTS).exists()


@pytest.mark.parametrize(("native_bf16", "expected"), [(True, "bf16"), (False, "fp16")])
def test_precision_is_mixed_where_the_device_gains_by_it(native_bf16, expected, monkeypatch):
    monkeypatch.setattr(loop, "cpu_has_bfloat16", lambda: native_bf16)
    on_cpu = "bf16" if native_bf16 else "no"
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda **_: native_bf16)
    assert [loop.precision(torch.device(kind)) for kind in ("cuda", "cpu", "mps")] == [expected, on_cpu, "no"]


@pytest.mark.parametrize(("family", "layers"), [("bert", 2), ("distilbert", 2), ("xlm-roberta", 2), ("roberta", 24)])
def test_the_selector_adapts_the_upper_half_of_every_family(family, layers, tokenizer, tmp_path):
    depth = {"n_layers" if family == "distilbert" else "num_hidden_layers": layers}
    network = SelectorNetwork(tiny_base(tmp_path, family, tokenizer, **depth), 2)
    request = SelectorRequest(("奎尔头球破门。", "界外球。"), 0, 2)
    network(labels=torch.tensor([[1.0, 0.0]]), **collate([request], tokenizer)).backward()
    adapted = [name for name, tensor in adapter_tensors(network).items() if "lora_B" in name and tensor.grad.any()]
    numbers = sorted(int(name.split(".layer.")[1].split(".")[0]) for name in adapted)
    assert numbers == sorted([*range(layers // 2, layers)] * 3)


@pytest.mark.parametrize(
    ("network", "base"),
    [
        (SelectorNetwork, "tracker"),
        (TrackerNetwork, "selector"),
        (TrackerNetwork, "rewriter"),
        (RewriterNetwork, "tracker"),
    ],
)
def test_a_base_of_another_kind_is_refused_in_one_line(network, base, bases):
    with pytest.raises(MatchdeskError, match=r"\A[^\n]* takes [^\n]*\Z"):
        network(bases[base], 2)


def test_bad_input_gets_one_message_and_leaves_nothing(matchdesk, corpus, tmp_path):
    for arguments, message in (
        (["selector"], "--data"),
        (["../selector", "--data", corpus], "no stage named"),
        (["referee", "--data", corpus], "no stage named"),
        (["selector", "--data", tmp_path], "splits.json"),
        (["rewriter", "--data", corpus, "--base", tmp_path], "not a base model"),
        (["selector", "--data", corpus, "--start-from", "selector-7"], "no model named"),
        (["selector", "--data", corpus, "--out", corpus / "splits.json"], "Could not use"),
        (["--resume", tmp_path], "no unfinished training"),
        (["selector", "--house-style"], "teach the tracker"),
        (["tracker", "--house-style"], "nothing to learn"),
    ):
        code, _, err = matchdesk(*arguments)
        assert (code, message in err, err.count("\n")) == (1, True, 1), err
    assert not list(library_folder().iterdir())


@pytest.mark.parametrize(("stage", "with_corpus"), [("tracker", False), ("rewriter", False), ("tracker", True)])
def test_house_style_goes_on_from_the_model_in_use(stage, with_corpus, matchdesk, bases, corpus):
    match = make_match(
        [("1", "We are under way.", ""), ("9", "Goal! Quill meets a cross from Marsh and heads it in.", "")]
    )
    comment = match.comments[1]
    booking = corrections.add(Event("", "yellow_card", "home", "Sam Quill", comment.id, comment.minute))
    (told,) = (one for one in complete(Desk(match), FakeModels()).article().sentences if "headed" in one.text)
    edited = Passage(told.id, told.text.replace("headed", "nodded"), 0, told.kind, told.sources, told.text)
    with Store() as store:
        store.add_match(match)
        store.save_work(match.id, Work((booking,), pieces=(Piece(copy=Copy((edited,))),)))
    shipped = catalogue.shipped_folder(stage)
    torch.manual_seed(0)
    network = (TrackerNetwork if stage == "tracker" else RewriterNetwork)(bases[stage], 4)
    loop.save_adapter(network, shipped)
    (shipped / "card.json").write_text(json.dumps({"stage": stage, "base": bases[stage], "rank": 4, "runs": [{}]}))
    extra = ["--data", corpus] if with_corpus else []
    code, events, err = matchdesk(stage, "--house-style", "--limit", 2, "--epochs", 2, "--learning-rate", 0.003, *extra)
    assert code == 0, err
    assert not events[-1]["in_use"] and adapter_folder(stage) == shipped
    folder = Path(events[-1]["folder"])
    _, run = read_card(folder)["runs"]
    assert "(1), each" in run["data"] and ("role_f1" in run["validation"]) == with_corpus
    if stage == "tracker":
        request = TrackerRequest(make_prompt(comment.text, linker_for(match)).question)
        before, after = (Tracker(f, CPU)([request])[0]["slots"][0][ROLES.index("yellow")] for f in (shipped, folder))
        assert after > 2 * before
    else:
        first, second = (e["validation"]["house_style_training_loss"] for e in events if e["event"] == "epoch")
        assert second < first
    old, new = load_file(shipped / WEIGHTS), load_file(folder / WEIGHTS)
    assert 0 < max(float((old[name] - new[name]).abs().max()) for name in old) < 0.05


def test_a_failed_download_names_the_model_and_the_way_out(monkeypatch):
    def refuse(*_, **__):
        raise OSError

    monkeypatch.setattr("huggingface_hub.snapshot_download", refuse)
    with pytest.raises(MatchdeskError, match="invented/model.*MATCHDESK_MODELS"):
        downloading.base_folder("invented/model")


@slow
def test_two_processes_share_the_steps(trial):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    launch = ["accelerate.commands.launch", "--multi_gpu", "--num_processes=2", "--num_machines=1"]
    loopback = ["--main_process_ip=127.0.0.1", f"--main_process_port={port}"]
    arguments = [
        "-m",
        "app",
        "train",
        "--json",
        *map(str, trial("tracker")),
        "--epochs=1",
        "--batch-tokens=1",
        "--limit=4",
    ]
    environment = {**os.environ, "GLOO_SOCKET_IFNAME": socket.if_indextoname(1), "OMP_NUM_THREADS": "1"}
    done = subprocess.run(
        [sys.executable, "-m", *launch, *loopback, *arguments],
        env=environment,
        capture_output=True,
        text=True,
        timeout=400,
    )
    assert done.returncode == 0, done.stderr
    events = [json.loads(line) for line in done.stdout.splitlines()]
    assert [step for part, step in steps(events) if part == 1] == [1, 2]  # of four batches
    assert [event["model"] for event in events if event["event"] == "finished"] == ["tracker-1"]
    assert [run["hardware"][:7] for run in read_card(library_folder() / "tracker-1")["runs"]] == ["2 x cpu"] * 2


@slow
def test_closing_stdin_cancels_for_the_window(trial):
    arguments = [sys.executable, "-P", "-m", "app", "train", "--json", *map(str, trial("rewriter")), "--epochs=50"]
    environment = {**os.environ, STOP_WITH_STDIN: "1"}
    with subprocess.Popen(arguments, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        next(line for line in process.stdout if json.loads(line)["event"] == "step")
        process.stdin.close()
        last = json.loads(process.stdout.readlines()[-1])
    assert (process.returncode, last["event"], last["resumable"]) == (130, "cancelled", True)
    assert (library_folder() / "rewriter-1" / CHECKPOINT).is_file()
