"""Turns labelled comments into the tracker's training examples."""

import random
from dataclasses import dataclass

from core.reading.prompts import Question, make_prompt
from core.reading.vocabulary import FLAGS, ROLES
from ml.labels.cases import Case, varied
from ml.labels.targets import flag_targets, role_targets


@dataclass(frozen=True)
class Example:
    question: Question
    flags: list[float]
    roles: list[list[float]]


def make_example(case: Case, rng: random.Random | None = None) -> Example:
    case = varied(case, rng) if rng else case
    prompt = make_prompt(case.text, case.shown_linker, case.previous)
    return Example(prompt.question, flag_targets(case, FLAGS), role_targets(case, prompt, ROLES))
