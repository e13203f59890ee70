"""Turns labelled comments, and the reporters' sentences written for them, into the play reader's examples."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import torch

from core.names.mentions import Mention
from core.reading.prompts import READ_BACK, Prompt, make_prompt
from core.reading.vocabulary import (
    ACT_FIELDS,
    CUE_WORDS,
    DETAILS,
    OCCASION_TAGS,
    PARTNERS,
    PERSON_ROLES,
    READER_FLAGS,
    READER_ROLES,
    SENTENCE_FIELDS,
    Choices,
)
from core.text import sentences, words
from ml.labels.cases import Case
from ml.labels.events import Label
from ml.labels.plays import PlayLabels, Row
from ml.labels.targets import UNKNOWN, flag_targets, person_slot, role_targets, truly
from ml.reader.network import IGNORED, Encoded, collate, encode


@dataclass
class Example:
    """Targets by place and by sentence. Whatever a row lacks is unknown."""

    case: Case
    prompt: Prompt
    encoded: Encoded
    acts: list[Row] = field(default_factory=list)
    sentences: list[Row] = field(default_factory=list)

    def place(self, name: str | None) -> int | None:
        """0 for nobody in particular, and None for a name that linking did not find."""
        if not name or name.startswith("~"):
            return 0
        slot = person_slot(name, self.prompt)
        return None if slot is None else slot + 1

    def tokens(self, phrase: str, near: int = 0) -> list[int]:
        """Those of a phrase in the passage, where it stands nearest to a place."""
        question, encoded = self.prompt.question, self.encoded
        anchors = [encoded.offsets[n][0] for n, slot in enumerate(encoded.slots) if slot == near]
        found = re.compile(rf"(?<!\w){re.escape(phrase)}(?!\w)", re.I).finditer(question.text, question.start)
        best = min(found, key=lambda one: min((abs(one.start() - a) for a in anchors), default=0), default=None)
        return [n for n, (a, b) in enumerate(encoded.offsets) if best and a < best.end() and best.start() < b]


def reported(case: Case) -> Iterator[Case]:
    """Each attempt's sentence as a case of its own, so that a rewriter's sentences can be read back."""
    attempts = case.plays.attempts if case.plays else []
    for attempt in (attempt for attempt in attempts if "sentence" in attempt and attempt["shooter"]):
        text = READ_BACK + attempt["sentence"]
        told: Row = {"shooter": attempt["shooter"].lstrip("~"), "reported": True}
        told |= {name: attempt[name] for name in ("outcome", "offside") if name in attempt}
        told |= {name: attempt[name] for name in PARTNERS if set(words(attempt.get(name, "?"))) & set(words(text))}
        others = [{"shooter": a["shooter"]} for a in attempts if a["shooter"] != attempt["shooter"]]
        label = Label(unknown={*READER_FLAGS, *PERSON_ROLES})
        yield replace(case, text=text, label=label, previous=None, scorers=None, plays=PlayLabels([*others, told]))


def make_examples(cases: Sequence[Case], tokenizer: Any) -> list[Example]:
    prompts = [make_prompt(case.text, case.shown_linker, case.previous) for case in cases]
    encoded = encode([prompt.question for prompt in prompts], tokenizer)
    examples = [Example(*parts) for parts in zip(cases, prompts, encoded, strict=True)]
    for example in examples:
        example.acts = [{} for _ in example.encoded.people]
        if plays := example.case.plays:
            _add_acts(example, plays)
            _add_context(example, plays)
        else:
            _add_goal(example)
    return examples


def _add_goal(example: Example) -> None:
    """With no play labels, the events still say who scored."""
    label = example.case.label
    if "goal" in label.flags and "shootout" not in label.flags:
        for role, name, _ in label.marks:
            if role in ("scorer", "own_goal") and (place := example.place(name)):
                example.acts[place]["outcome"] = "goal" if role == "scorer" else role


def _add_acts(example: Example, plays: PlayLabels) -> None:
    for act, person in zip(example.acts, example.encoded.people, strict=True):
        act |= {"outcome": None, "offence": None, "gravity": None} if person else {}
    for attempt in plays.attempts:
        place = example.place(attempt["shooter"]) or 0
        act = example.acts[place]
        earlier = act.pop("outcome", None)
        if "outcome" not in attempt:
            continue
        act |= {"outcome": attempt["outcome"], "offside": attempt.get("offside", False)}
        act |= {name: example.place(attempt.get(name)) for name in ("creator", "stopper")}
        if not attempt.get("reported"):
            act |= {"earlier": earlier, "size": attempt["size"], "again": attempt.get("again", False)}
            act |= {name: attempt.get(name) for name in DETAILS}
            act |= {n: next(iter(example.tokens(attempt[n], place)), None) if n in attempt else 0 for n in CUE_WORDS}
    for offence in plays.offences:
        example.acts[example.place(offence["offender"]) or 0] |= {
            "offence": offence["kind"],
            "sanction": offence["result"],
            "again": offence.get("again", False),
            "victim": example.place(offence.get("victim")),
        }
    for injury in plays.injuries:
        example.acts[example.place(injury["player"]) or 0]["gravity"] = injury["gravity"]


def _add_context(example: Example, plays: PlayLabels) -> None:
    first = example.prompt.masker.first_side
    for sentence in sentences(example.case.text):
        label = next((label for label in plays.context if label["text"] in sentence), None)
        row: Row = (
            {"topic": label["kind"], "when": label["when"], "worth": label["worth"]} if label else {"topic": None}
        )
        if label and (first or label["side"] == "both"):
            row["about"] = "both" if label["side"] == "both" else "first" if label["side"] == first else "second"
        example.sentences.append(row)


def _numbers(rows: list[Row], choices: Choices) -> torch.Tensor:
    numbers = [
        [values.index(row[name]) if name in row else IGNORED for name, values in choices.items()] for row in rows
    ]
    return torch.tensor(numbers, dtype=torch.long).reshape(-1, len(choices))


def _pointers(rows: list[Row], names: Sequence[str]) -> torch.Tensor:
    return torch.tensor([[IGNORED if row.get(name) is None else row[name] for name in names] for row in rows])


def _allies(example: Example) -> torch.Tensor:
    slots = example.prompt.slots
    sides = [None, *(truly(slot, example.case).side if isinstance(slot, Mention) else None for slot in slots)]
    return torch.tensor([[float(a == b) if a and b else UNKNOWN for b in sides] for a in sides]).fill_diagonal_(UNKNOWN)


def _occasions(example: Example) -> torch.Tensor:
    plays = example.case.plays
    tags = torch.full((len(example.encoded.ids),), 0 if plays else IGNORED)
    for label in plays.occasion if plays else ():
        tokens = example.tokens(label["words"])
        tags[tokens or slice(None)] = OCCASION_TAGS.index(label["kind"]) if tokens else IGNORED
    return tags


def _targets(example: Example) -> dict[str, torch.Tensor]:
    roles = [[UNKNOWN] * len(READER_ROLES), *role_targets(example.case, example.prompt, READER_ROLES)]
    return {
        "flags": torch.tensor(flag_targets(example.case, READER_FLAGS)),
        "roles": torch.tensor(roles),
        "allies": _allies(example),
        "acts": _numbers(example.acts, ACT_FIELDS),
        "partners": _pointers(example.acts, PARTNERS),
        "words": _pointers(example.acts, CUE_WORDS),
        "sentences": _numbers(example.sentences or [{}] * example.encoded.sentence_count, SENTENCE_FIELDS),
        "occasions": _occasions(example),
    }


def make_batch(examples: Sequence[Example]) -> dict[str, torch.Tensor]:
    batch, targets = collate([example.encoded for example in examples]), [_targets(example) for example in examples]
    for name in targets[0]:
        rows = [target[name] for target in targets]
        shape = [max(sizes) for sizes in zip(*(row.shape for row in rows), strict=True)]
        stacked = batch[f"target_{name}"] = rows[0].new_full((len(rows), *shape), IGNORED)
        for line, row in zip(stacked, rows, strict=True):
            line[tuple(map(slice, row.shape))] = row
    return batch
