"""The desk joins the stages for one match. It runs no model: it says what work it needs, and uses what it is given."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from core.article.edits import Edits
from core.article.moments import Material, gather
from core.article.rewriting import Rewrites
from core.article.writer import write_article
from core.match import Comment, Match
from core.models import READERS, Answers, Models, OutputCache, Request, Stage
from core.names.linking import linker_for
from core.reading.annotation import Annotation
from core.reading.annotator import Annotator, Read
from core.report.article import Article, ArticleSettings
from core.selection import ScoredSentence, SentenceSpan, make_windows, masked_sentences
from core.tracking.corrections import Correction, position
from core.tracking.fold import fold
from core.tracking.phases import IN_PLAY
from core.tracking.state import State

_REMEMBERED_POSITIONS = 8


class Desk:
    """Every `upto` is a number of comments, for a replay; None is all of them. Not safe to share between threads."""

    def __init__(self, match: Match, corrections: Sequence[Correction] = (), edits: Edits | None = None) -> None:
        self.match = match
        self.corrections = tuple(corrections)
        self.edits = edits or Edits()
        self.linker = linker_for(match)
        self._answers = Answers()
        self._rewrites = Rewrites(self.linker, self._answers)
        self._annotator = Annotator(self.linker, self._answers)
        self._masked: dict[Comment, list[tuple[SentenceSpan, str]]] = {}
        self._read: Read | None = None
        self._states: dict[int, State] = {}
        self._scores: list[ScoredSentence] | None = None
        self._materials: dict[int, Material] = {}

    def update(
        self, match: Match | None = None, corrections: Sequence[Correction] | None = None, edits: Edits | None = None
    ) -> None:
        """Take a revised match, or the editor's latest work. What the models said about unchanged text is kept."""
        before = (self.match, self.corrections, self.edits.added_comments)
        self.match = match or self.match
        self.corrections = self.corrections if corrections is None else tuple(corrections)
        self.edits = edits or self.edits
        if before != (self.match, self.corrections, self.edits.added_comments):
            if (linker := linker_for(self.match)) is not self.linker:
                self.linker, self._annotator, self._masked = linker, Annotator(linker, self._answers), {}
                self._rewrites = Rewrites(linker, self._answers)
            self._forget()

    def pending(self, tracker_only: bool = False) -> list[Request]:
        """The model work that can be done now, the most urgent first. Supply any of it and ask again, until empty."""
        self._reading()
        if not self._answers.missing and not tracker_only:
            self.highlights()
            self.material(None)
        missing = self._answers.missing
        urgency: list[Stage] = [] if tracker_only else ["selector", "rewriter", "fluency", "similarity"]
        reading = [request for request in missing if request.stage in READERS]  # in the order of the comments
        return reading + [request for stage in urgency for request in missing if request.stage == stage]

    def supply(self, outputs: Mapping[Request, Any]) -> None:
        self._answers.add(outputs)
        if self._read is not None and self.tracked == len(self.match.comments):
            self._forget_article()
        else:
            self._forget()

    @property
    def tracked(self) -> int:
        """How many comments, from the first, both readers have read. The state goes no further."""
        return self._reading().comments

    @property
    def annotations(self) -> list[Annotation]:
        return self._reading().annotations

    def state(self, upto: int | None = None) -> State:
        count = self._count(upto)
        if count not in self._states:
            if len(self._states) > _REMEMBERED_POSITIONS:
                self._states = {n: state for n, state in self._states.items() if n == self.tracked}
            comments = self.match.comments
            shown = {comment.id for comment in comments[:count]}
            read = [annotation for annotation in self.annotations if annotation.comment.id in shown]
            events = ((correction, correction.after or correction.before) for correction in self.corrections)
            made = [c for c, event in events if event and (count == len(comments) or position(event, comments) < count)]
            so_far = replace(self.match, comments=comments[:count], called_off=None)
            self._states[count] = fold(so_far if count < len(comments) else self.match, read, self.linker, made)
        return self._states[count]

    def highlights(self) -> list[ScoredSentence]:
        """The selector's scores for the sentences written during play, as far as they are known."""
        if self._scores is None:
            state = self.state()
            in_play = [c for c, phase in zip(self.match.comments, state.phases, strict=False) if phase in IN_PLAY]
            for comment in in_play:
                if comment not in self._masked:
                    self._masked[comment] = masked_sentences(comment, self.linker)
            self._scores = []
            for window in make_windows([sentence for comment in in_play for sentence in self._masked[comment]]):
                scores = self._answers.get("selector", window.request) or []
                self._scores += [
                    ScoredSentence(span.comment_id, span.start, span.end, score, window.filled or state.finished)
                    for span, score in zip(window.targets, scores, strict=False)
                ]
        return self._scores

    def article(self, settings: ArticleSettings | None = None, upto: int | None = None) -> Article:
        """The best article that the answers so far allow."""
        return write_article(self.material(upto), settings or ArticleSettings(), self.edits)

    def material(self, upto: int | None = None) -> Material:
        count = self._count(upto)
        if count not in self._materials:
            self._materials = {n: material for n, material in self._materials.items() if n == self.tracked}
            match = replace(self.match, comments=self.match.comments[:count])
            scores = self.highlights()
            selecting = any(request.stage == "selector" for request in self._answers.missing)
            self._materials[count] = gather(
                match, self.state(count), self._rewrites, scores, self.edits.added_comments,
                whole=self.state(), request_chances=not selecting,
            )  # fmt: skip
        return self._materials[count]

    def _count(self, upto: int | None) -> int:
        return self.tracked if upto is None else max(0, min(upto, self.tracked))

    def _reading(self) -> Read:
        if self._read is None:
            self._read = self._annotator.read(self.match.comments)
        return self._read

    def _forget(self) -> None:
        self._read, self._states = None, {}
        self._forget_article()

    def _forget_article(self) -> None:
        self._answers.missing.clear()
        self._scores, self._materials = None, {}


def complete(desk: Desk, models: Models, cache: OutputCache | None = None, tracker_only: bool = False) -> Desk:
    """Do all the desk's pending work, here and now."""
    while requests := desk.pending(tracker_only):
        outputs = cache.cached_outputs(requests, models.versions) if cache else {}
        if not outputs:
            stage = requests[0].stage
            batch = [request for request in requests if request.stage == stage]
            outputs = dict(zip(batch, models.run(stage, [request.text for request in batch]), strict=True))
            if cache:
                cache.cache_outputs(outputs, models.versions)
        desk.supply(outputs)
    return desk
