"""A labelled comment, and the ways in which training varies it."""

import json
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from core.match import Score, Side, TeamSheet
from core.names.linking import Linker, linker_for
from core.names.scorelines import find_scorelines
from core.names.teams import team_forms
from core.reading.prompts import passages
from core.reading.vocabulary import READER_FLAGS
from core.reference import Record
from ml.labels.events import Label, match_labels
from ml.labels.invented import BARE_LINKER, INVENTED_NAMES, SCORES, TEAMS, Cast
from ml.labels.plays import PlayLabels, match_plays, play_labels
from resources import ROOT

_SHOUT = re.compile(r"^(?:[^a-z]{3,}?[!:]+\s+)+(?=[A-Z][a-z])")
_MOMENT_ROLES = {"red", "second_yellow", "missed_penalty"}
_WITHOUT_SHOUT, _WITHOUT_CONTEXT, _WITHOUT_SHEETS, _WITHOUT_SCORES, _HEADED_BY_SCORE = 0.35, 0.15, 0.25, 0.25, 0.05
_FEWEST_WORDS = 20  # of a comment that still tells its story without the shout


@dataclass(frozen=True)
class Case:
    text: str
    label: Label
    linker: Linker  # knows every player
    bare_linker: Linker  # knows the teams but not the players
    previous: str | None = None
    score: Score | None = None  # after this comment; None if unknown
    scorers: tuple[tuple[str, Side], ...] | None = None  # so far; None if unknown
    plays: PlayLabels | None = None
    teams: tuple[str, str] | None = None
    invented: bool = False
    other_scores: dict[str, Score] = field(default_factory=dict)  # the `aggregate` and the `tally`, if known
    without_sheets: bool = False

    @property
    def eventful(self) -> bool:
        return bool(self.label.flags or self.label.marks)

    @property
    def shown_linker(self) -> Linker:
        return self.bare_linker if self.without_sheets else self.linker


def _is_moment(label: Label) -> bool:
    return bool({"goal", "no_goal"} & label.flags or any(role in _MOMENT_ROLES for role, _, _ in label.marks))


def match_cases(source: str, record: Record) -> Iterator[Case]:
    match = record.match
    linker = linker_for(match)
    bare = Linker((TeamSheet(), TeamSheet()), tuple(team_forms(match).items()))
    # Goals that no comment tells leave the running score unknown.
    whole = source != "caption"
    goals: list[tuple[Side, str, Side]] = []
    previous: str | None = None
    labelled = zip(match.comments, match_labels(source, record), match_plays(source, record), strict=True)
    for comment, label, plays in labelled:
        if "overturn" in label.flags or "recredit" in label.flags:
            goals = goals[:-1]
        if {"goal", "recredit"} & label.flags and "shootout" not in label.flags and (side := label.scoring_side()):
            goals += [(side, name, own) for role, name, own in label.marks if role in ("scorer", "own_goal")][:1]
        score = (sum(goal[0] == "home" for goal in goals), sum(goal[0] == "away" for goal in goals)) if whole else None
        scorers = tuple(goal[1:] for goal in goals) if whole else None
        # A label with a blank name leaves the comment's roles unknown, and a long one's cannot be placed.
        if all(name for _, name, _ in label.marks) and len(passages(comment.text)) == 1:
            yield Case(comment.text, label, linker, bare, previous, score, scorers, plays, (match.home, match.away))
        previous = comment.text if _is_moment(label) else None


def invented_cases(surnames: Sequence[str] = INVENTED_NAMES) -> list[Case]:
    """A few casts serve all the examples, since linking names is the slow part."""
    rng = random.Random(0)
    casts = [Cast(rng.sample(surnames, 24)) for _ in range(24)]
    cases = []
    for path in sorted(ROOT.glob("labels/examples/*")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.strip() and not line.startswith("#"):
                cast = rng.choice(casts)
                row = json.loads(cast.fill(line)) if path.suffix == ".jsonl" else None
                cases.append(_invented_case(json.loads(line)["example"] if row else line, cast, row))
    return cases


def _invented_case(line: str, cast: Cast, row: dict[str, object] | None) -> Case:
    labels, _, text = line.partition(" | ")
    previous, _, text = text.rpartition(" >> ")
    label = Label({word for word in labels.split() if word in READER_FLAGS})
    for role, _, slot in (word.partition(":") for word in labels.split() if ":" in word):
        label.marks.append((role, cast.names[slot], "home" if slot[0] == "A" else "away"))
    # Only the examples with play labels tell these from any other score, or say that a goal was upheld.
    others = {name: SCORES[slot] for name, slot in (("aggregate", "G"), ("tally", "K")) if row}
    label.unknown = set() if row else {"postponed", "elsewhere", "upheld"}
    text = cast.fill(text)
    plays = play_labels(row, text) if row else None
    return Case(
        text,
        label,
        cast.linker,
        BARE_LINKER,
        cast.fill(previous) or None,
        SCORES["S"],
        None,
        plays,
        TEAMS,
        True,
        others,
    )


def varied(case: Case, rng: random.Random) -> Case:
    """Publishers differ in whether they shout, state the score and print team sheets, so none may be leant on."""
    text = case.text

    def still_whole(rest: str) -> bool:
        return len(rest.split()) > _FEWEST_WORDS and all(name.split()[-1] in rest for _, name, _ in case.label.marks)

    if rng.random() < _WITHOUT_SHOUT and case.label.flags <= {"goal"} and still_whole(rest := _SHOUT.sub("", text)):
        text = rest
    lines = find_scorelines(text, case.linker.mentions(text))
    if lines and rng.random() < _WITHOUT_SCORES:
        rest = text
        for line in (line for line in reversed(lines) if line.framed):
            rest = rest[: line.start] + rest[line.end :].lstrip(".! ")
        text = rest if still_whole(rest) else text
    elif not lines and case.teams and case.score and rng.random() < _HEADED_BY_SCORE:
        text = "{} {}-{} {}. {}".format(case.teams[0], *case.score, case.teams[1], text)
    previous = None if not case.invented and rng.random() < _WITHOUT_CONTEXT else case.previous
    return replace(case, text=text, previous=previous, without_sheets=rng.random() < _WITHOUT_SHEETS)
