"""An editor's work as training data: corrected events teach the tracker, and rewritten sentences the rewriter."""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict
from functools import cache
from itertools import pairwise
from typing import Any

from core.article.checks import fact_problem, style_problem
from core.article.moments import TOLD
from core.article.phrasing import capitalised, times
from core.article.rewriting import rewriter_input
from core.article.splices import unsafe_cut
from core.article.timing import WITHOUT_A_CLOCK
from core.clock import Minute
from core.copy.document import Passage, reworded
from core.desk import Desk
from core.names.linking import Linker
from core.reading.prompts import passages
from core.reading.vocabulary import FLAGS, PERSON_ROLES
from core.store.records import Work
from core.tracking.labels import correction_labels
from ml.labels.cases import Case
from ml.labels.events import Label
from ml.tracker.examples import make_example

_RULED_FLAGS = {"goal", "no_goal", "penalty"}  # a correction says nothing of the others
_REWRITTEN = ("event:", "how:", "chance:")  # the state composes every other kind of sentence


def offers_lessons(stage: str, work: Work) -> bool:
    return bool(work.corrections if stage == "tracker" else _rewritten(work))


def lessons(stage: str, desk: Desk, work: Work) -> list[Any]:
    """JSON values: the tracker's examples, or the rewriter's pairs. The desk has tracked the corrected match."""
    if stage == "tracker":
        return list(_corrected_examples(desk))
    return [pair for sentence in _rewritten(work) if (pair := next(_pairs(sentence, desk), None))]


def _corrected_examples(desk: Desk) -> Iterator[dict[str, Any]]:
    state, comments = desk.state(), desk.match.comments
    moments = {e.comment_id for e in (*state.events, *state.incidents) if e.type in TOLD}
    context = {after.text: before.text for before, after in pairwise(comments) if before.id in moments}
    for row in map(json.loads, correction_labels(desk.match, state, desk.corrections).splitlines()):
        marks = [(role, name, side) for role, name, side in row["marks"]]
        label = Label(set(row["flags"]), marks, set(FLAGS) - _RULED_FLAGS)
        example = make_example(Case(row["text"], label, desk.linker, desk.linker, context.get(row["text"])))
        # An event may hang on a comment that does not tell it, such as a later scoreline.
        told = any(1.0 in roles[: len(PERSON_ROLES)] for roles in example.roles)
        if (told or not (marks or label.flags)) and len(passages(row["text"])) == 1:
            yield asdict(example)


def _rewritten(work: Work) -> list[Passage]:
    passages = (passage for piece in work.pieces if piece.copy for passage in reworded(piece.copy))
    return [passage for passage in passages if passage.id.startswith(_REWRITTEN)]


def _pairs(sentence: Passage, desk: Desk) -> Iterator[list[str]]:
    """Only wordings that pass the checks: the desk would throw away any other that the rewriter learned to write."""
    state, event_id = desk.state(), sentence.id.partition(":")[2]
    player = next((event.player for event in (*state.events, *state.incidents) if event.id == event_id), None)
    wording = _wording(sentence, player, desk.linker)
    for text in (text for c in desk.match.comments if c.id in sentence.sources for text in passages(c.text)):
        source, masker = rewriter_input("moment", text, desk.linker)
        known = dict(masker.originals)
        hero = next((name for name, mention in known.items() if player in {p.name for p in mention.players}), None)
        target = masker.mask(wording).text.strip()
        problem = style_problem(target) or fact_problem(target, source, hero) or unsafe_cut(target, source, hero)
        if masker.originals == known and not problem:
            yield [source, target]


def _wording(sentence: Passage, player: str | None, linker: Linker) -> str:
    """The sentence without what the writer puts around a wording: the time, the side and the effect on the score."""
    text = " ".join(_time_phrases().sub("", sentence.text).split()).lstrip(", ")
    frame, _, rest = text.partition(" when ")
    if rest and (sentence.id.startswith("event:") or not any(m.is_person for m in linker.mentions(frame))):
        text = rest
    side, person = [*linker.mentions(text), None, None][:2]
    if side and person and not side.is_person and person.is_person:
        around = f"{text[: side.start]}|{text[side.end : person.start]}"
        text = text[person.start :] if re.fullmatch(r"\|['’]s? |[Ff]or \|, ", around) else text
    if player:
        text = re.sub(r"(?i)^(?:(s?he)|his|her)\b", lambda found: player if found[1] else f"{player}'s", text)
    return capitalised(text)


@cache
def _time_phrases() -> re.Pattern[str]:
    """Every way in which the writer gives a time."""
    minutes = [*map(Minute, range(121)), *(Minute(end, n) for end in (45, 90, 105, 120) for n in range(1, 21))]
    phrases = {"moments later", "at the other end", *(text for texts in WITHOUT_A_CLOCK.values() for text in texts)}
    phrases |= {text for minute in minutes for extra in (False, True) for text in times(minute, extra, Minute(1))}
    longest_first = sorted(phrases, key=len, reverse=True)
    return re.compile(rf" ?\b(?:{'|'.join(map(re.escape, longest_first))})\b", re.I)
