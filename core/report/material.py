"""All that an article is made from. Planning and wording read it, and run no model."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from core.match import Match
from core.names.linking import Linker
from core.tracking.state import State

Check = Literal["form", "names", "numbers", "details", "read_back", "support"]


@dataclass(frozen=True)
class Refusal:
    check: Check
    reason: str  # for people


@dataclass(frozen=True)
class Rewrite:
    """A rewriter's sentence for a play, an offence, an injury or a piece of context. Players are as on the sheet."""

    text: str
    rewriter: str
    refusal: Refusal | None = None
    support: float = 1.0  # the trained check's belief that the comment bears it out
    perplexity: float | None = None
    doubt: str = ""  # it is used for want of any other


@dataclass(frozen=True)
class Material:
    match: Match
    state: State
    linker: Linker
    # By the id of a happening. Any may be missing, since the models answer in their own time.
    importance: Mapping[str, float] = field(default_factory=dict)  # the selector's score, from 0 to 1
    rewrites: Mapping[str, tuple[Rewrite, ...]] = field(default_factory=dict)  # those checked so far, the best first
    similarity: Mapping[frozenset[str], float] = field(default_factory=dict)  # BERTScore, about 0.6 to 1

    def usable(self, happening_id: str) -> list[Rewrite]:
        passed = [rewrite for rewrite in self.rewrites.get(happening_id, ()) if not rewrite.refusal]
        return [rewrite for rewrite in passed if not rewrite.doubt] or passed

    def disputed(self, happening_id: str) -> bool:
        """Whether the rewriter made another play of its comment, and never the same one."""
        refusals = [rewrite.refusal for rewrite in self.rewrites.get(happening_id, ())]
        return all(refusals) and any(one.check == "read_back" for one in refusals if one)
