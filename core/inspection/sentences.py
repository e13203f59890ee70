"""Every sentence of the commentary, and what became of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.inspection.happenings import IN_THE_REPORT, WAITING, Fate, HappeningRow
from core.inspection.workings import InspectedMatch
from core.match import Comment
from core.report.material import Rewrite
from core.selection import SentenceSpan
from core.text import sentence_spans
from core.tracking.happenings import Context


@dataclass(frozen=True)
class SentenceRow:
    number: int  # from 1
    span: SentenceSpan
    comment: Comment
    score: float | None
    wordings: tuple[Rewrite, ...]  # of what was read in it, those that passed first
    fate: Fate

    @property
    def text(self) -> str:
        return self.comment.text[self.span.start : self.span.end]


def sentence_rows(workings: InspectedMatch, happenings: Sequence[HappeningRow]) -> list[SentenceRow]:
    """A piece of context belongs to its own sentence, and anything else to its whole comment."""
    scores = {SentenceSpan(s.comment_id, s.start, s.end): s.score for s in workings.scores}
    rows: list[SentenceRow] = []
    for comment in workings.material.match.comments:
        in_comment = [one for one in happenings if comment.id in (one.happening.comment_id, *one.happening.related)]
        for start, end in sentence_spans(comment.text):
            span, text = SentenceSpan(comment.id, start, end), comment.text[start:end]
            read = [
                one for one in in_comment if not isinstance(one.happening, Context) or one.happening.sentence in text
            ]
            rewrites = sorted((r for one in read for r in one.rewrites), key=lambda rewrite: bool(rewrite.refusal))
            fate = _fate(workings, comment, read, bool(in_comment))
            rows.append(SentenceRow(len(rows) + 1, span, comment, scores.get(span), tuple(rewrites), fate))
    return rows


def _fate(workings: InspectedMatch, comment: Comment, read: Sequence[HappeningRow], comment_read: bool) -> Fate:
    if read:
        return max(read, key=lambda one: (one.fate.name in IN_THE_REPORT, one.weight)).fate
    citing = (s for s in workings.article.sentences if comment.id in s.sources and s.kind != "lead")
    if not comment_read and (sentence := next(citing, None)):
        return Fate("Told", f"It is a source of “{sentence.text}”")
    if not workings.complete:
        return WAITING
    return Fate("Nothing to report", "The play reader found no attempt, offence, injury or context in it.")
