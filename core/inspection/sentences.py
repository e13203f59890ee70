"""Every sentence of the commentary, and what became of it."""

from dataclasses import dataclass
from typing import NamedTuple

from core.inspection.reranking import why_not
from core.inspection.workings import Workings
from core.match import Comment
from core.report.material import Rewrite
from core.selection import SentenceSpan
from core.text import sentence_spans
from core.tracking.happenings import Happening


class Fate(NamedTuple):
    name: str
    reason: str


@dataclass(frozen=True)
class SentenceRow:
    number: int  # from 1
    span: SentenceSpan
    comment: Comment
    score: float | None
    wordings: tuple[Rewrite, ...]  # of its comment, those that passed first
    fate: Fate
    carried: bool  # another sentence stands for its comment

    @property
    def text(self) -> str:
        return self.comment.text[self.span.start : self.span.end]


_WAITING = Fate("Waiting", "The models have not reached it yet.")


def sentence_rows(workings: Workings) -> list[SentenceRow]:
    material = workings.material
    scores = {SentenceSpan(s.comment_id, s.start, s.end): s.score for s in workings.scores}
    rows: list[SentenceRow] = []
    for index, comment in enumerate(material.match.comments):
        spans = [SentenceSpan(comment.id, *span) for span in sentence_spans(comment.text)]
        best = max(reversed(spans), key=lambda span: scores.get(span, -1.0))
        read = [one for one in workings.happenings if one.comment_id == comment.id]
        rewrites = (rewrite for one in read for rewrite in material.rewrites.get(one.id, ()))
        told = tuple(sorted(rewrites, key=lambda rewrite: bool(rewrite.refusal)))
        fate = _fate(workings, index, read)
        for span in spans:
            rows.append(SentenceRow(len(rows) + 1, span, comment, scores.get(span), told, fate, span != best))
    return rows


def _fate(workings: Workings, index: int, read: list[Happening]) -> Fate:
    comment = workings.material.match.comments[index]
    citing = [s for s in workings.article.sentences if comment.id in s.sources and s.kind != "lead"]
    candidates = {standing.candidate.id for standing in workings.steps[0].standings}
    if competing := next((one for one in read if one.id in candidates), None):
        return Fate("Picked" if citing else "Not picked", why_not(workings, competing.id))
    if citing:
        return Fate("Told", f"It is a source of “{citing[0].text}”")
    if reason := next((workings.plan.left_out[one.id] for one in read if one.id in workings.plan.left_out), None):
        return Fate("Left out", reason)
    if not workings.complete:
        return _WAITING
    if read:
        return Fate("No room", "What must be told already fills the word budget.")
    return Fate("Nothing to report", "The play reader found no attempt, offence, injury or context in it.")
