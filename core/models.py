"""The seam between the desk and the models. Each stage's kind of request lies beside the code that asks it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal, Protocol

from typing_extensions import TypeVar

Stage = Literal["tracker", "reader", "selector", "rewriter", "large", "witness", "checker", "fluency", "similarity"]
READERS: tuple[Stage, ...] = ("tracker", "reader")  # the state needs both, and no other
LARGE_STAGES: tuple[Stage, ...] = ("witness", "large")  # an instruction model's: slow, and often absent
Answer = TypeVar("Answer", covariant=True, default=object)  # always a JSON value, since it is cached as one


class Request(ABC, Generic[Answer]):
    """A model's whole input, so equal requests have equal answers. Each kind is a frozen dataclass."""

    stage: ClassVar[Stage]

    @property
    @abstractmethod
    def serialised(self) -> str:
        """The text that its answer is cached under. To change it empties users' caches."""


class Answers(Protocol):
    """What the models have said so far: a dictionary in which each kind of request has its own kind of answer."""

    def __contains__(self, request: Request, /) -> bool: ...

    def __getitem__(self, request: Request[Answer], /) -> Answer: ...

    def get(self, request: Request[Answer], /) -> Answer | None: ...


Model = Callable[[Sequence[Any]], list[Any]]  # of whichever stage: it takes that stage's requests


class Models(Protocol):
    @property
    def versions(self) -> Mapping[Stage, str]:
        """Changes whenever a stage would answer differently."""

    def run(self, requests: Sequence[Request[Answer]]) -> list[Answer]:
        """An answer for each request. They are all of one stage."""


class WithModel:
    """The same models, with another in one stage's place."""

    def __init__(self, models: Models, stage: Stage, model: Model, version: str) -> None:
        self._models, self._stage, self._model = models, stage, model
        self.versions: Mapping[Stage, str] = {**models.versions, stage: version}

    def run(self, requests: Sequence[Request[Answer]]) -> list[Answer]:
        return self._model(requests) if requests and requests[0].stage == self._stage else self._models.run(requests)


class OutputCache(Protocol):
    def cached_outputs(self, requests: Sequence[Request], versions: Mapping[Stage, str]) -> dict[Request, object]:
        """Those of the requests that these versions of the models have answered before."""

    def cache_outputs(self, outputs: Mapping[Request, object], versions: Mapping[Stage, str]) -> None: ...
