"""What the models are asked on the way from a happening to its sentence. Names in them are stand-ins."""

import json
from dataclasses import dataclass
from typing import ClassVar

from core.models import Request, Stage
from core.report.briefs import Brief


@dataclass(frozen=True)
class RewriterRequest(Request[list[str]]):
    """Wordings for a brief, the likeliest first."""

    stage: ClassVar[Stage] = "rewriter"
    brief: Brief

    @property
    def serialised(self) -> str:
        return json.dumps(self.brief._asdict(), ensure_ascii=False)


class LargeRequest(RewriterRequest):
    stage = "large"


@dataclass(frozen=True)
class WitnessRequest(Request[str]):
    """Who scored, or was sent off: a name that the brief's text holds, or nothing."""

    stage = "witness"
    brief: Brief

    @property
    def serialised(self) -> str:
        return RewriterRequest(self.brief).serialised


@dataclass(frozen=True)
class CheckerRequest(Request[float]):
    """The chance that a brief's source bears a sentence out."""

    stage = "checker"
    source: str
    sentence: str

    @property
    def serialised(self) -> str:
        return f"{self.source}\n{self.sentence}"


@dataclass(frozen=True)
class FluencyRequest(Request[float]):
    """A sentence's perplexity."""

    stage = "fluency"
    sentence: str

    @property
    def serialised(self) -> str:
        return self.sentence


@dataclass(frozen=True)
class SimilarityRequest(Request[float]):
    """The BERTScore F1 of two texts, each on one line. These keep their real names."""

    stage = "similarity"
    first: str
    second: str

    @property
    def serialised(self) -> str:
        return f"{self.first}\n{self.second}"
