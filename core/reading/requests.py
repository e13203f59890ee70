"""What the two readers are asked, and answer. Slots and sentences are numbered as in the question."""

import json
from dataclasses import dataclass
from typing import TypedDict

from core.models import Answer, Request
from core.reading.prompts import Question


class TrackerAnswer(TypedDict):
    flags: list[float]
    slots: list[list[float]]  # each one's roles


class ActAnswer(TypedDict):
    slot: int | None  # None for somebody whom the passage does not name
    fields: dict[str, list[float]]
    partners: dict[str, tuple[int | None, float]]  # the likeliest slot, and its chance
    words: dict[str, tuple[int, int, float]]  # a range of the question's text, and its chance


class ReaderAnswer(TrackerAnswer):
    allies: list[list[float]]  # for each two slots, the chance that they are of one side
    acts: list[ActAnswer]  # only where there may be an attempt, an offence or an injury
    sentences: list[tuple[int, dict[str, list[float]]]]  # only those that may be context
    occasions: list[tuple[str, int, int, float]]  # a kind, a range of the question's text, and its chance


@dataclass(frozen=True)
class _QuestionRequest(Request[Answer]):
    question: Question

    @property
    def serialised(self) -> str:
        return json.dumps(self.question._asdict(), ensure_ascii=False)


class TrackerRequest(_QuestionRequest[TrackerAnswer]):
    stage = "tracker"


class ReaderRequest(_QuestionRequest[ReaderAnswer]):
    stage = "reader"
