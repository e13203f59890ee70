"""Turns labelled comments into the tracker's training examples."""

import json
import random
from dataclasses import dataclass
from typing import Any

from core.reading.prompts import Question, Tagged, make_prompt
from core.reading.requests import TrackerRequest
from core.reading.vocabulary import FLAGS, ROLES
from ml.labels.cases import Case, varied
from ml.labels.targets import flag_targets, role_targets


@dataclass(frozen=True)
class Example:
    question: Question
    flags: list[float]
    roles: list[list[float]]

    def to_lesson(self) -> dict[str, Any]:
        """As a training order stores it. A stopped run resumes from that file, so its shape is fixed."""
        return {"request": TrackerRequest(self.question).serialised, "flags": self.flags, "roles": self.roles}

    @staticmethod
    def from_lesson(lesson: dict[str, Any]) -> "Example":
        asked = json.loads(lesson["request"])
        spans = tuple(Tagged(*span) for span in asked["spans"])
        question = Question(asked["text"], asked["start"], spans, tuple(asked.get("sentences", ())))
        return Example(question, lesson["flags"], lesson["roles"])


def make_example(case: Case, rng: random.Random | None = None) -> Example:
    case = varied(case, rng) if rng else case
    prompt = make_prompt(case.text, case.shown_linker, case.previous)
    return Example(prompt.question, flag_targets(case, FLAGS), role_targets(case, prompt, ROLES))
