"""Every sentence of the commentary, and what became of it."""

from dataclasses import dataclass
from typing import NamedTuple

from core.article.moments import CHANCES, Moment, is_chance, retold_penalties
from core.article.rewriting import Wording
from core.inspection.reranking import why_not
from core.inspection.workings import Workings
from core.match import Comment
from core.report.mmr import fluency
from core.selection import SentenceSpan
from core.text import sentence_spans
from core.tracking.phases import IN_PLAY


class Fate(NamedTuple):
    name: str
    reason: str


@dataclass(frozen=True)
class SentenceRow:
    number: int  # from 1
    span: SentenceSpan
    comment: Comment
    score: float | None
    wordings: tuple[Wording, ...]  # of its comment, those that passed first
    fate: Fate
    carried: bool  # another sentence stands for its comment

    @property
    def text(self) -> str:
        return self.comment.text[self.span.start : self.span.end]


_WAITING = Fate("Waiting", "The models have not reached it yet.")


def sentence_rows(workings: Workings) -> list[SentenceRow]:
    material = workings.material
    scores = {SentenceSpan(s.comment_id, s.start, s.end): s.score for s in workings.scores}
    wordings: dict[str, list[Wording]] = {}
    for moment in (*material.events, *material.chances, *material.meanings):
        for wording in moment.wordings:
            wordings.setdefault(wording.source, []).append(wording)
    rows: list[SentenceRow] = []
    for index, comment in enumerate(material.match.comments):
        spans = [SentenceSpan(comment.id, *span) for span in sentence_spans(comment.text)]
        numbers = {span: len(rows) + place for place, span in enumerate(spans, 1)}
        best = max(reversed(spans), key=lambda span: scores.get(span, -1.0))  # of equals, the desk takes the last
        chance = next((moment for moment in material.chances if moment.index == index), None)
        fate = _chance_fate(workings, chance) if chance else _other_fate(workings, index, best in scores)
        carried = Fate(
            f"Goes with {numbers[best]}",
            f"A comment is ranked by its best sentence, here number {numbers[best]}, and rewritten whole. "
            f"{fate.name}: {fate.reason}",
        )
        told = tuple(sorted(wordings.get(comment.id, ()), key=lambda wording: bool(wording.problem)))
        for span, number in numbers.items():
            own = carried if chance and span != best else fate
            rows.append(SentenceRow(number, span, comment, scores.get(span), told, own, span != best))
    return rows


def _chance_fate(workings: Workings, moment: Moment) -> Fate:
    in_article = any(sentence.id == moment.id for sentence in workings.article.sentences)
    if any(standing.candidate.id == moment.id for standing in workings.steps[0].standings):
        return Fate("Picked" if in_article else "Not picked", why_not(workings, moment.id))
    if in_article:
        return Fate("Kept by the editor", "The editor added, pinned or reworded it, so it did not have to compete.")
    if moment.id in workings.edits.dropped:
        return Fate("Dropped", "The editor took it out of the report.")
    if not moment.wordings:
        return Fate("Nothing to report", "The rewriter found no action in it.") if workings.complete else _WAITING
    if not moment.usable:
        problems = "; ".join(dict.fromkeys(wording.problem or "" for wording in moment.wordings))
        return Fate("Failed the check", f"No rewrite of it may be used: {problems}.")
    floor = workings.settings.fluency_floor
    if floor > 0 and all(fluency(wording.perplexity, workings.settings) < floor for wording in moment.usable):
        return Fate("Not fluent enough", "Every rewrite of it that passed the check is below the fluency floor.")
    return Fate("No room", "What must be told already fills the word budget, so the reranker did not run.")


def _other_fate(workings: Workings, index: int, scored: bool) -> Fate:
    state, comment = workings.material.state, workings.material.match.comments[index]
    citing = [s for s in workings.article.sentences if comment.id in s.sources and not s.id.startswith("lead")]
    if citing:
        name = "Told as context" if citing[0].id.startswith(("meaning:", "interval")) else "Told as an event"
        return Fate(name, f"It is a source of “{citing[0].text}”")
    for event in (*state.events, *state.incidents):
        if event.type != "yellow_card" and comment.id in (event.comment_id, *event.related):
            kind = event.type.replace("_", " ")
            return Fate("Part of an event", f"It belongs to a tracked {kind}, so it does not compete as a chance.")
    if comment.id in retold_penalties(workings.material.events, workings.material.match.comments):
        return Fate("Part of an event", "It retells a tracked missed penalty, so it does not compete as a chance.")
    if state.phases[index] not in IN_PLAY:
        return Fate("Not in play", "Only what is written while the ball is in play is scored.")
    if not scored:
        return _WAITING
    if not is_chance(comment, state):
        return Fate("No incident", "It tells of no attempt, chance or penalty claim, so it is not rewritten.")
    lowest = min((m.importance for m in workings.material.chances), default=None)
    cut = "" if lowest is None else f" The last of those scored {lowest:.2f}."
    return Fate("Scored too low", f"Only the {CHANCES} comments with the best sentences are rewritten.{cut}")
