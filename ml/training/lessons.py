"""An editor's work as training data: corrected events teach the tracker, and rewritten sentences the rewriter."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Any

from core.copy.document import Passage, reworded
from core.desk import Desk
from core.exports.labels import correction_rows
from core.reading.prompts import passages
from core.reading.vocabulary import FLAGS, PERSON_ROLES
from core.report.briefs import subject_of
from core.report.checks.rules import broken_rule
from core.report.material import Material
from core.store.records import Work
from ml.labels.cases import Case
from ml.labels.events import Label
from ml.tracker.examples import make_example

_RULED_FLAGS = {"goal", "no_goal", "penalty"}  # a correction says nothing of the others
_MOMENTS = ("goal", "red_card", "missed_penalty", "disallowed_goal")
_REWRITTEN = ("goal", "incident", "chance", "context", "spell")  # the plan composes every other kind of sentence


def offers_lessons(stage: str, work: Work) -> bool:
    return bool(work.corrections if stage == "tracker" else _rewritten(work))


def lessons(stage: str, desk: Desk, work: Work) -> list[Any]:
    """JSON values: the tracker's examples, or the rewriter's pairs. The desk has done the corrected match."""
    if stage == "tracker":
        return list(_corrected_examples(desk))
    return [pair for sentence in _rewritten(work) if (pair := next(_pairs(sentence, desk.material()), None))]


def _corrected_examples(desk: Desk) -> Iterator[dict[str, Any]]:
    state, comments = desk.state(), desk.match.comments
    moments = {e.comment_id for e in (*state.events, *state.incidents) if e.type in _MOMENTS}
    context = {after.text: before.text for before, after in pairwise(comments) if before.id in moments}
    for row in correction_rows(desk.match, state, desk.corrections):
        marks = [(role, name, side) for role, name, side in row["marks"]]
        label = Label(set(row["flags"]), marks, set(FLAGS) - _RULED_FLAGS)
        example = make_example(Case(row["text"], label, desk.linker, desk.linker, context.get(row["text"])))
        # An event may hang on a comment that does not tell it, such as a later scoreline.
        told = any(1.0 in roles[: len(PERSON_ROLES)] for roles in example.roles)
        if (told or not (marks or label.flags)) and len(passages(row["text"])) == 1:
            yield example.to_lesson()


def _rewritten(work: Work) -> list[Passage]:
    passages = (passage for piece in work.pieces if piece.copy for passage in reworded(piece.copy))
    return [passage for passage in passages if passage.kind in _REWRITTEN]


def _pairs(passage: Passage, material: Material) -> Iterator[list[str]]:
    """Only wordings that keep the rules: the desk would throw away any other that the rewriter learned to write."""
    state = material.state
    for happening in (*state.plays, *state.offences, *state.injuries, *state.context):
        for rewrite in material.usable(happening.id) if happening.comment_id in passage.sources else ():
            brief, masker = subject_of(happening).masked(material.linker)
            offered, drafted, edited = (masker.mask(t).text for t in (rewrite.text, passage.drafted, passage.text))
            if (own := _inside_frame(offered, drafted, edited)) and own != offered and not broken_rule(own, brief):
                yield [brief.source, own]


def _inside_frame(offered: str, drafted: str, edited: str) -> str | None:
    """The editor's words where the draft had the rewriter's, without the time and the score around them."""
    if not drafted:  # only the edit was kept, so it must be that sentence reworded, with no frame
        return edited if SequenceMatcher(None, offered.split(), edited.split()).ratio() >= 0.5 else None
    told, draft, words = (
        re.findall(r"\s*[\w'-]+|\s*\S", f" {text.rstrip('.')}") for text in (offered, drafted, edited)
    )
    kept = SequenceMatcher(None, told, draft, autojunk=False).find_longest_match()
    if kept.size < len(told) / 2:
        return None  # the draft told something else from that comment
    before, after = draft[: kept.b], draft[kept.b + kept.size :]
    if words[: len(before)] != before or words[len(words) - len(after) :] != after:
        return None
    own = told[: kept.a] + words[len(before) : len(words) - len(after)] + told[kept.a + kept.size :]
    return f"{''.join(own).strip()}."
