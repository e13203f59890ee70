"""An instruction model behind `core.models.Models`."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

from core.models import LARGE_STAGES, Answer, Models, Request, Stage
from core.report.requests import LargeRequest, WitnessRequest
from ml.large.chat import Chat
from ml.large.rewriter import prompt_for, rewrite
from ml.large.witness import testify, witness_prompt

_DESIGN = 3  # raise it when questions are worded, or answers tidied, in another way


class LargeModels:
    """Answers LARGE_STAGES alone."""

    def __init__(self, chat: Chat) -> None:
        self._chat = chat
        prompts: dict[Stage, object] = {"large": (prompt_for(True), prompt_for(False)), "witness": witness_prompt()}
        self.versions: Mapping[Stage, str] = {
            stage: hashlib.sha256(repr((_DESIGN, chat.version, prompt)).encode()).hexdigest()[:16]
            for stage, prompt in prompts.items()
        }

    def run(self, requests: Sequence[Request]) -> list[Any]:
        return [self._answer(request) for request in requests]

    def _answer(self, request: Request) -> str | list[str]:
        if isinstance(request, WitnessRequest):
            return testify(self._chat, request.brief)
        assert isinstance(request, LargeRequest)
        return rewrite(self._chat, request.brief)


class WithLarge:
    def __init__(self, models: Models, chat: Chat) -> None:
        self._models, self._large = models, LargeModels(chat)

    @property
    def versions(self) -> Mapping[Stage, str]:
        return {**self._models.versions, **self._large.versions}

    def run(self, requests: Sequence[Request[Answer]]) -> list[Answer]:
        return (self._large if requests and requests[0].stage in LARGE_STAGES else self._models).run(requests)
