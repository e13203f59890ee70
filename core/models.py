"""The seam between the desk and the models."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

Stage = Literal["tracker", "reader", "selector", "rewriter", "large", "witness", "checker", "fluency", "similarity"]
READERS: tuple[Stage, ...] = ("tracker", "reader")  # the state needs both, and no other
LARGE_STAGES: tuple[Stage, ...] = ("witness", "large")  # an instruction model's: slow, and often absent


class Request(NamedTuple):
    """One piece of model work. `text` is the model's whole input, so equal requests have equal answers."""

    stage: Stage
    text: str


class Models(Protocol):
    @property
    def versions(self) -> Mapping[Stage, str]:
        """Changes whenever a stage would answer differently."""

    def run(self, stage: Stage, texts: Sequence[str]) -> list[Any]:
        """One JSON value a text."""


class OutputCache(Protocol):
    def cached_outputs(self, requests: Sequence[Request], versions: Mapping[Stage, str]) -> dict[Request, Any]:
        """Those of the requests that these versions of the models have answered before."""

    def cache_outputs(self, outputs: Mapping[Request, Any], versions: Mapping[Stage, str]) -> None: ...


Answers = Mapping[Request, Any]  # what the models have said so far
