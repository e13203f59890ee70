"""The baselines that learn: each one's network, its examples, its default settings and the paper's settings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from core.language import CHINESE
from core.reference import Record
from ml.research.baselines import examples
from ml.research.baselines.generative import GenerativeTracker
from ml.research.baselines.gru import GruTracker
from ml.research.baselines.judges import judge_of, language_model_of
from ml.research.baselines.network import Network
from ml.research.baselines.pointer import PointerGenerator
from ml.research.baselines.selectors import ContextSelector, TextCNN
from ml.research.baselines.seq2seq import Bert2bert, MBart
from ml.research.baselines.settings import NO_BASE, BaselineSettings

Changes = Mapping[str, Any]
_SMALL_ENCODER = "distilbert/distilroberta-base"
_PAPER: Changes = {"minutes": None, "matches": None, "rank": 0, "batch_size": 32}
_PAPER_WORDS: Changes = {"hidden": 256, "vocabulary_size": 50_000}  # those of See et al.
_EPOCHS = 30  # at most: validation or the clock should end a run first
_limited = partial(BaselineSettings, minutes=90.0)


@dataclass(frozen=True)
class Baseline:
    network: Callable[..., Network]  # takes the settings and, with no base model, the vocabulary
    examples: Callable[[Sequence[Record], BaselineSettings], Sequence[Any]]
    settings: BaselineSettings
    paper: Changes
    takes_bert: bool = False

    @property
    def presets(self) -> dict[str, Changes]:
        rewrites = {"rewrites": {"rewrites": True}} if self.examples is examples.sentence_pairs else {}
        return {"paper": {**_PAPER, **self.paper}, **rewrites}

    def in_language(self, language: str) -> Changes:
        base = {"base": judge_of(language)} if self.takes_bert and language == CHINESE else {}
        return {"language": language, "judge": judge_of(language), "fluency": language_model_of(language), **base}

    def on_original_labels(self) -> "Baseline":
        return replace(self, settings=replace(self.settings, semantic_weight=1.0))


_ABS_PGNET = Baseline(
    PointerGenerator,
    examples.whole_reports,
    _limited(NO_BASE, 2 * _EPOCHS, 3e-3, rank=0, batch_size=2, source_tokens=800, target_tokens=200),
    {**_PAPER_WORDS, "learning_rate": 1e-3, "source_tokens": 2048, "target_tokens": 512},
)
_SELECTOR = Baseline(
    ContextSelector,
    examples.labelled_lines,
    # One pass over every match of a large source would take all of the time.
    _limited(_SMALL_ENCODER, _EPOCHS, 1e-3, rank=8, matches=60, source_tokens=320, targets=8),
    {"base": "FacebookAI/roberta-large", "epochs": 3, "learning_rate": 3e-5, "source_tokens": 512, "targets": 1},
    takes_bert=True,
)
_PGNET = Baseline(
    PointerGenerator,
    examples.sentence_pairs,
    _limited(NO_BASE, _EPOCHS, 3e-3, rank=0, batch_size=16),
    {**_PAPER_WORDS, "learning_rate": 1e-3},
)
_BERT2BERT = Baseline(
    Bert2bert,
    examples.sentence_pairs,
    _limited(_SMALL_ENCODER, _EPOCHS, 1e-3, batch_tokens=400, full_cross_attention=True),
    {"base": "google-bert/bert-base-cased", "epochs": 5, "learning_rate": 2e-5},
    takes_bert=True,
)
_GPT2 = Baseline(
    partial(GenerativeTracker, players=True),
    examples.tracked_turns,
    _limited("distilbert/distilgpt2", _EPOCHS, 1e-3, source_tokens=400, target_tokens=48, quiet_one_in=3),
    {"base": "openai-community/gpt2", "epochs": 5, "learning_rate": 5e-5, "whole_sequence": True, "quiet_one_in": 1},
)
BASELINES = {
    "abs-lstm": replace(_ABS_PGNET, network=partial(PointerGenerator, copying=False)),
    "abs-pgnet": _ABS_PGNET,
    "textcnn-selector": Baseline(
        TextCNN,
        examples.labelled_lines,
        _limited(NO_BASE, _EPOCHS, 1e-3, rank=0, batch_size=32),
        {"width": 300, "vocabulary_size": 50_000},
    ).on_original_labels(),
    "roberta-selector": _SELECTOR,
    "roberta-selector-original": _SELECTOR.on_original_labels(),
    "pgnet": _PGNET,
    "pgnet-original": _PGNET.on_original_labels(),
    "bert2bert": _BERT2BERT,
    "bert2bert-original": _BERT2BERT.on_original_labels(),
    "mbart": Baseline(
        MBart,
        examples.sentence_pairs,
        _limited("facebook/mbart-large-50", _EPOCHS, 5e-4, batch_tokens=400),
        {"epochs": 5, "learning_rate": 2e-5},
    ),
    "bert-gru": Baseline(
        GruTracker,
        examples.tracked_turns,
        _limited(
            "distilbert/distilbert-base-uncased", 2 * _EPOCHS, 2e-3, rank=0, batch_size=2, hidden=256, source_tokens=400
        ),
        {"base": "google-bert/bert-base-uncased", "batch_size": 8},
        takes_bert=True,
    ),
    "gpt2-team": replace(_GPT2, network=partial(GenerativeTracker, players=False)),
    "gpt2-player": _GPT2,
}
