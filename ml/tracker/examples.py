"""Turns labelled comments into the tracker's training examples."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from core.match import SIDES, Score, Side, TeamSheet
from core.names.linking import Linker, Mention, linker_for
from core.names.scorelines import Scoreline
from core.names.teams import team_forms
from core.reading.prompts import make_prompt, passages
from core.reading.vocabulary import FLAGS, PERSON_ROLES, ROLES
from core.reference import Record
from ml.tracker.labels import Label, likeness, match_labels
from ml.training.invented import PLACEHOLDER, Cast
from resources import ROOT

UNKNOWN = -1.0
_SHOUT = re.compile(r"^(?:[^a-z]{3,}?[!:]+\s+)+(?=[A-Z][a-z])")
_NO_SHEET_SHARE = 0.08
_MOMENT_ROLES = {"red", "second_yellow", "missed_penalty"}


@dataclass(frozen=True)
class Case:
    """A labelled comment. Each time it is drawn it makes a slightly different example."""

    text: str
    label: Label
    linker: Linker
    bare_linker: Linker  # knows the teams but not the players
    previous: str | None = None
    score: Score | None = None  # after this comment; None if unknown
    scorers: tuple[tuple[str, Side], ...] | None = None  # so far; None if unknown
    invented: bool = False

    @property
    def eventful(self) -> bool:
        return bool(self.label.flags or self.label.marks)


@dataclass(frozen=True)
class Example:
    request: str
    flags: list[float]
    roles: list[list[float]]


def _is_moment(label: Label) -> bool:
    return bool({"goal", "no_goal"} & label.flags or any(role in _MOMENT_ROLES for role, _, _ in label.marks))


def match_cases(source: str, record: Record) -> Iterator[Case]:
    linker = linker_for(record.match)
    bare = Linker((TeamSheet(), TeamSheet()), tuple(team_forms(record.match).items()))
    goals: list[tuple[Side, str, Side]] = []
    previous: str | None = None
    for comment, label in zip(record.match.comments, match_labels(source, record), strict=True):
        if "overturn" in label.flags or "recredit" in label.flags:
            goals = goals[:-1]
        if {"goal", "recredit"} & label.flags and "shootout" not in label.flags and (side := label.scoring_side()):
            goals += [(side, name, own) for role, name, own in label.marks if role in ("scorer", "own_goal")][:1]
        score = (sum(goal[0] == "home" for goal in goals), sum(goal[0] == "away" for goal in goals))
        # A label with a blank name leaves the comment's roles unknown, and a long one's cannot be placed.
        if all(name for _, name, _ in label.marks) and len(passages(comment.text)) == 1:
            yield Case(comment.text, label, linker, bare, previous, score, tuple(goal[1:] for goal in goals))
        previous = comment.text if _is_moment(label) else None


def invented_cases(surnames: list[str], seed: object) -> Iterator[Case]:
    for path in sorted(ROOT.glob("labels/examples/*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.strip() and not line.startswith("#"):
                yield _invented_case(line, surnames, random.Random(f"{seed}{line}"))


def _invented_case(line: str, surnames: list[str], rng: random.Random) -> Case:
    labels, _, text = line.partition(" | ")
    previous, _, text = text.rpartition(" >> ")
    players = sorted(slot for slot in set(PLACEHOLDER.findall(text)) if len(slot) > 1)
    cast = Cast(rng.sample(surnames, 24), [slot for slot in players if rng.random() < 0.06])
    label = Label({word for word in labels.split() if word in FLAGS})
    for role, _, slot in (word.partition(":") for word in labels.split() if ":" in word):
        label.marks.append((role, cast.names[slot], "home" if slot[0] == "A" else "away"))
    bare = Cast(unlisted=[f"{side}{number}" for side in "AB" for number in range(1, 9)]).linker
    return Case(cast.fill(text), label, cast.linker, bare, cast.fill(previous) or None, (2, 1), None, invented=True)


def make_example(case: Case, rng: random.Random | None = None) -> Example:
    """With `rng`, the shout that opens a comment, its context or the team sheets are sometimes withheld."""
    if rng:
        rest = _SHOUT.sub("", case.text)
        named = all(name.split()[-1] in rest for _, name, _ in case.label.marks) and len(rest.split()) > 20
        if named and "goal" in case.label.flags and rng.random() < 0.35:
            case = replace(case, text=rest)
        if not case.invented and rng.random() < 0.15:
            case = replace(case, previous=None)
        if rng.random() < _NO_SHEET_SHARE:
            case = replace(case, linker=case.bare_linker)
    prompt = make_prompt(case.text, case.linker, case.previous)
    label = case.label
    roles = [_slot_targets(slot, case) for slot in prompt.slots]
    people = [(n, slot) for n, slot in enumerate(prompt.slots) if isinstance(slot, Mention) and slot.is_person]
    for role, name, side in [*label.marks, *(("has_scored", name, side) for name, side in case.scorers or ())]:
        fits = [(likeness(name, slot) - 0.5 * (slot.side not in (side, None)), number) for number, slot in people]
        fit, number = max(fits, default=(0.0, 0))
        if fit > 0.55:
            roles[number][ROLES.index(role)] = 1.0
        elif role != "has_scored":  # named by a nickname, perhaps: do not teach that nobody had the role
            for number, slot in people:
                if slot.side in (side, None):
                    roles[number][ROLES.index(role)] = UNKNOWN
    flags = [1.0 if flag in label.flags else UNKNOWN if flag in label.unknown else 0.0 for flag in FLAGS]
    return Example(prompt.request, flags, roles)


def _slot_targets(slot: Mention | Scoreline, case: Case) -> list[float]:
    targets = dict.fromkeys(ROLES, UNKNOWN)
    if isinstance(slot, Scoreline):
        if case.score is not None:
            targets["current"] = float(sorted(slot.goals) == sorted(case.score))
    elif slot.is_person:
        targets |= dict.fromkeys(PERSON_ROLES, 0.0) | {"has_scored": UNKNOWN if case.scorers is None else 0.0}
    elif case.label.marks:
        acting = {case.label.scoring_side()} - {None} or {side for _, _, side in case.label.marks}
        targets["acts"] = float(slot.side in acting & set(SIDES))
    return list(targets.values())
