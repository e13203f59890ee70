"""What can be set for a baseline, beyond the loop's own settings. The model's card keeps it all."""

from dataclasses import dataclass, fields
from pathlib import Path

from ml.catalogue import FLUENCY_BASE, SIMILARITY_BASE, read_card
from ml.job import Settings
from ml.research.systems import ENGLISH

NO_BASE = ""  # trained from nothing


@dataclass(frozen=True)
class BaselineSettings(Settings):
    """A `rank` of 0 trains every weight instead of an adapter."""

    batch_size: int | None = None  # examples; None fills `batch_tokens`
    source: str | None = None  # only this source of the corpus
    matches: int | None = None  # at most, from each source
    patience: int | None = 3  # epochs without a better validation loss, after which training ends
    language: str = ENGLISH

    width: int = 128  # of a word's embedding, where there is no base model
    hidden: int = 128
    vocabulary_size: int = 8000
    source_tokens: int = 96
    target_tokens: int = 64
    targets: int = 8  # sentences that the RoBERTa selector scores in one window

    semantic_weight: float = 0.7  # lambda of the pseudo-labels; 1 gives the original ones
    clean: bool = True  # learn from reports without their noise
    rewrites: bool = False  # a rewriter also learns from the project's model-labelled sentences
    judge: str = SIMILARITY_BASE  # BERTScore, for the labels and the reranker
    fluency: str = FLUENCY_BASE  # perplexity, for the reranker

    full_cross_attention: bool = False  # Bert2bert trains all of its new attention, even where `rank` is not 0

    sparsity: float | None = None  # a tracker learns from event comments, with this share replaced by others
    quiet_one_in: int = 1  # an epoch of GPT-2 has one in so many comments without events, each counting for as many
    whole_sequence: bool = False  # GPT-2 learns to predict the commentary too


def saved_settings(folder: Path) -> BaselineSettings:
    saved = read_card(folder)["runs"][-1]["settings"]
    return BaselineSettings(
        **{field.name: saved[field.name] for field in fields(BaselineSettings) if field.name in saved}
    )
