"""The play reader's and the checker's examples and answers, on tiny random bases."""

import random

import pytest
import torch

from core.match import Comment
from core.reading.annotation import annotate
from core.reading.prompts import READ_BACK, make_prompt
from core.reading.requests import ReaderRequest, TrackerRequest
from core.report.briefs import Brief
from ml.adapters import save_adapter
from ml.catalogue import CARD
from ml.checker.corruptions import corrupted, misattributed
from ml.labels.cases import Case, varied
from ml.labels.events import Label
from ml.labels.invented import BARE_LINKER, Cast
from ml.labels.pairs import Pair, case_pairs
from ml.labels.plays import play_labels
from ml.loading import load_base, load_encoder
from ml.reader.examples import make_batch, make_examples, reported
from ml.reader.network import ReaderNetwork
from ml.reader.reader import PlayReader
from tests.fake_models import FakeModels
from tests.models.tiny_bases import tiny_base, tiny_tokenizer

CAST = Cast()
TEXT = CAST.fill(
    "GOAL! {A1} shoots and {B1} parries, but {A2} follows up and volleys the ball in from six yards out, to the "
    "delight of the home end. {A} have been on top at Mill Lane."
)
NAMES = CAST.names
ROW = {
    "attempts": [
        {"shooter": NAMES["A1"], "outcome": "saved", "size": 1, "stopper": NAMES["B1"], "shot_word": "shoots"},
        {"shooter": NAMES["A2"], "outcome": "goal", "size": 2, "creator": NAMES["A1"], "shot": "volley"}
        | {"shot_word": "volleys", "sentence": [[7, 8], "volleyed", [12, 15], "after", [1, 2], "was denied."]},
    ],
    "context": [{"index": 2, "kind": "run_of_play", "side": "home", "when": "now", "worth": 1}],
    "occasion": [{"kind": "venue", "words": "Mill Lane"}],
}
GOAL = Label({"goal"}, [("scorer", NAMES["A2"], "home")])
CASE = Case(TEXT, GOAL, CAST.linker, BARE_LINKER, plays=play_labels(ROW, TEXT))


@pytest.fixture(scope="module")
def tokenizer():
    return tiny_tokenizer()


def test_a_reader_that_has_learnt_a_comment_gives_back_its_labels(tokenizer, tmp_path):
    base = tiny_base(tmp_path / "base", "roberta", tokenizer, hidden_size=32)
    network, batch = ReaderNetwork(base, 2), make_batch(make_examples([CASE], tokenizer))
    optimizer = torch.optim.Adam([weight for weight in network.parameters() if weight.requires_grad], 1e-3)
    for _ in range(70):
        optimizer.zero_grad()
        network.eval()(**batch).backward()
        optimizer.step()
    save_adapter(network, tmp_path)
    (tmp_path / CARD).write_text(f'{{"base": "{tmp_path.as_posix()}/base", "rank": 2}}')
    prompt = make_prompt(TEXT, CAST.linker)
    (answer,) = PlayReader(tmp_path, torch.device("cpu"))([ReaderRequest(prompt.question)])
    read = annotate(Comment("c", None, TEXT), prompt, FakeModels().run([TrackerRequest(prompt.question)])[0], answer)
    saved, scored = (attempt for attempt in read.attempts if attempt.chance > 0.5)
    assert (saved.shooter.name, saved.outcome.value, saved.stopper.value.name) == (NAMES["A1"], "saved", NAMES["B1"])
    assert (scored.shooter.name, scored.outcome.value, scored.creator.value.name) == (NAMES["A2"], "goal", NAMES["A1"])
    assert (scored.shot.value, scored.shot_word.value) == ("volley", "volleys")
    (spell,) = (context for context in read.context if context.chance > 0.5)
    assert (spell.number, spell.topic.value, spell.side.value) == (2, "run_of_play", "home")
    assert [(kind, guess.value) for kind, guess in read.occasions] == [("venue", "Mill Lane")]


def test_every_variation_keeps_its_targets(tokenizer):
    cases = [varied(CASE, random.Random(seed)) for seed in range(20)]
    assert {case.text.startswith("GOAL!") for case in cases} == {case.without_sheets for case in cases} == {True, False}
    for example in make_examples(cases, tokenizer):
        assert [act["outcome"] for act in example.acts if act.get("outcome")] == ["saved", "goal"]
        assert example.sentences[-1]["topic"] == "run_of_play"


def test_a_standoff_sentence_teaches_the_rewriter_and_reading_back():
    assert next(reported(CASE)).text == CAST.fill(READ_BACK + "{A2} volleyed the ball in after {A1} was denied.")
    ((brief, sentence),) = ((pair.brief, pair.sentence) for pair in case_pairs(CASE))
    assert brief.task == "goal" and sentence.startswith(f"{brief.subject} volleyed")


def test_a_spoilt_copy_differs_from_its_sentence():
    brief = Brief("wide", "Jones", "Smith crosses from the left and Jones heads wide of the far post from six yards.")
    pair = Pair(brief, "Smith crossed from the left for Jones, who headed wide of the far post.")
    spoilt = {corrupted(pair, [pair], random.Random(seed)) for seed in range(80)} - {None}
    assert pair.sentence not in spoilt
    assert "Jones crossed from the left for Smith, who headed wide of the far post." in spoilt


def test_a_spoilt_copy_may_have_a_slip_of_grammar():
    pair = Pair(
        Brief("wide", "Jones", "Wide."), "Smith's cross found Jones, who turned and fired a powerful shot wide."
    )
    assert {corrupted(pair, [pair], random.Random(seed)) for seed in range(200)} >= {
        "Smith's cross Jones, who turned and fired a powerful shot wide.",
        "Smith's cross found Jones, who turned and firing a powerful shot wide.",
        "Smith's cross found Jones, who turned and fired a powerfully shot wide.",
    }


def test_a_misattributed_attempt_has_the_wrong_shooter_in_both_its_brief_and_its_sentence():
    pair = Pair(Brief("wide", "Jones", "Smith crosses and Jones heads wide."), "Jones headed Smith's cross wide.")
    mistaken = misattributed(pair, random.Random(0))
    assert mistaken == Pair(pair.brief._replace(subject="Smith"), "Smith headed Jones's cross wide.")
    assert not misattributed(Pair(Brief("wide", "Jones", "Jones heads wide."), "Jones headed wide."), random.Random(0))


def test_a_deberta_that_comes_in_16_bits_is_kept_so_and_computes_in_32(tokenizer, tmp_path):
    base, ids = tiny_base(tmp_path, "deberta-v2", tokenizer), torch.arange(20)[None] + 5
    load_base("AutoModel", base).half().save_pretrained(base)
    kept, widened = load_encoder(base).eval(), load_base("AutoModel", base).eval()
    assert kept.encoder.layer[0].output.dense.weight.dtype == torch.float16
    assert torch.allclose(kept(ids).last_hidden_state, widened(ids).last_hidden_state, atol=1e-5)


@pytest.mark.parametrize("length", [3, 60, 300])
def test_deberta_reads_the_same_with_fewer_distances(length, tokenizer, tmp_path):
    base, ids = tiny_base(tmp_path, "deberta-v2", tokenizer), torch.arange(length)[None] + 5
    quick, plain = (model.eval()(ids).last_hidden_state for model in (load_encoder(base), load_base("AutoModel", base)))
    assert torch.allclose(quick, plain, atol=1e-6)
