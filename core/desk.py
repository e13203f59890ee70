"""The desk joins the stages for one match. It runs no model: it says what work it needs, and uses what it is given."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from core.match import Comment, Match
from core.models import LARGE_STAGES, Models, OutputCache, Request, Stage
from core.names.linking import Linker, linker_for
from core.reading.annotation import Annotation
from core.reading.annotator import Annotator, Read
from core.report.article import Article, ArticleSettings
from core.report.gathering import Gatherer
from core.report.material import Check, Material
from core.report.writer import write_article
from core.selection import ScoredSentence, SentenceSpan, Window, make_windows, masked_sentences
from core.tracking.corrections import Correction, position
from core.tracking.fold import fold
from core.tracking.phases import IN_PLAY
from core.tracking.state import State
from core.witness import third_witness

_REMEMBERED_POSITIONS = 8
# The large rewriter is slow, so all else is done for one of its sentences before it is asked for the next.
_URGENCY: tuple[Stage, ...] = ("rewriter", "reader", "checker", "fluency", "similarity", *LARGE_STAGES)


class Desk:
    """Every `upto` is a number of comments, for a replay; None is all of them. Not safe to share between threads."""

    def __init__(self, match: Match, corrections: Sequence[Correction] = (), waived: Sequence[Check] = ()) -> None:
        """`waived` checks are not made, so that an ablation can measure them."""
        self._waived = waived
        self.match = match
        self.corrections = tuple(corrections)
        self.must_tell: tuple[str, ...] = ()  # comment ids
        self.rewriters: tuple[Stage, ...] = ("rewriter",)  # in order of preference
        self._has_witness = False
        self._answers: dict[Request, Any] = {}
        self._link(linker_for(match))
        self._read: Read | None = None
        self._states: dict[int, tuple[State, list[Request]]] = {}  # with the questions for the witness
        self._windows: list[Window] | None = None
        self._gathered: dict[int, tuple[Material, list[Request]]] = {}
        self._written: tuple[tuple[Material, ArticleSettings], Article] | None = None

    def _link(self, linker: Linker) -> None:
        self.linker = linker
        self._annotator, self._gatherer = (
            Annotator(linker, self._answers),
            Gatherer(linker, self._answers, self._waived),
        )
        self._masked: dict[Comment, list[tuple[SentenceSpan, str]]] = {}

    def update(
        self, match: Match | None = None, corrections: Sequence[Correction] | None = None,
        must_tell: Sequence[str] | None = None, rewriters: Sequence[Stage] | None = None,
    ) -> None:  # fmt: skip
        """Take a revised match, or the editor's latest work. What the models said about unchanged text is kept."""
        tracked, told = (self.match, self.corrections), (self.must_tell, self.rewriters)
        self.match = match or self.match
        self.corrections = self.corrections if corrections is None else tuple(corrections)
        self.must_tell = self.must_tell if must_tell is None else tuple(must_tell)
        self.rewriters = tuple(rewriters or self.rewriters)
        if tracked != (self.match, self.corrections):
            if (linker := linker_for(self.match)) is not self.linker:
                self._link(linker)
            self._forget()
        elif told != (self.must_tell, self.rewriters):
            self._gathered = {}

    def use(self, stages: Collection[Stage]) -> None:
        """Ask for the large model's work if it is among these, and else do without."""
        self.update(rewriters=("large", "rewriter") if "large" in stages else ("rewriter",))
        if self._has_witness != ("witness" in stages):
            self._has_witness, self._states, self._gathered = not self._has_witness, {}, {}

    def pending(self, tracker_only: bool = False) -> list[Request]:
        """The model work that can be done now, the most urgent first. Supply any of it and ask again, until empty."""
        if self._reading().needs:
            return self._reading().needs
        questions = self._fold(self.tracked)[1] if self._has_witness else []
        if tracker_only:
            return questions
        unscored: list[Request] = [window.request for window in self.windows() if window.request not in self._answers]
        if unscored:
            return unscored  # their scores choose what is worth rewriting
        needs = (*questions, *self._gather(self.tracked)[1])
        return sorted(needs, key=lambda request: _URGENCY.index(request.stage))

    def supply(self, outputs: Mapping[Request, object]) -> None:
        self._answers.update(outputs)
        if self._read is not None and not self._read.needs:
            self._gathered = {}
            if any(request.stage == "witness" for request in outputs):
                self._states = {}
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
        return self._fold(self._count(upto))[0]

    def _fold(self, count: int) -> tuple[State, list[Request]]:
        if count not in self._states:
            if len(self._states) > _REMEMBERED_POSITIONS:
                self._states = {n: state for n, state in self._states.items() if n == self.tracked}
            comments = self.match.comments
            shown = {comment.id for comment in comments[:count]}
            read = [annotation for annotation in self.annotations if annotation.comment.id in shown]
            events = ((correction, correction.after or correction.before) for correction in self.corrections)
            made = [c for c, event in events if event and (count == len(comments) or position(event, comments) < count)]
            so_far = replace(self.match, comments=comments[:count], called_off=None)
            match = so_far if count < len(comments) else self.match
            state = fold(match, read, self.linker, made)
            named, needs = third_witness(state, match, self.linker, self._answers) if self._has_witness else ({}, [])
            self._states[count] = fold(match, read, self.linker, made, named) if named else state, needs
        return self._states[count]

    def windows(self) -> list[Window]:
        """What the selector is shown of the sentences written during play."""
        if self._windows is None:
            phases = self.state().phases
            in_play = [c for c, phase in zip(self.match.comments, phases, strict=False) if phase in IN_PLAY]
            for comment in in_play:
                if comment not in self._masked:
                    self._masked[comment] = masked_sentences(comment, self.linker)
            self._windows = make_windows([sentence for comment in in_play for sentence in self._masked[comment]])
        return self._windows

    def highlights(self) -> list[ScoredSentence]:
        """The selector's scores, as far as they are known."""
        finished = self.state().finished
        return [
            ScoredSentence(span.comment_id, span.start, span.end, score, window.filled or finished)
            for window in self.windows()
            for span, score in zip(window.targets, self._answers.get(window.request, ()), strict=False)
        ]

    def article(self, settings: ArticleSettings | None = None, upto: int | None = None) -> Article:
        """The best article that the answers so far allow."""
        asked = self.material(upto), settings or ArticleSettings()
        if not self._written or self._written[0] != asked:  # most answers, and an unread comment, change nothing
            self._written = asked, write_article(*asked)
        return self._written[1]

    def material(self, upto: int | None = None) -> Material:
        """A replay's uses what the models said of the whole match, so that seeking costs nothing."""
        return self._gather(self._count(upto))[0]

    def _gather(self, count: int) -> tuple[Material, list[Request]]:
        if count not in self._gathered:
            self._gathered = {n: gathered for n, gathered in self._gathered.items() if n == self.tracked}
            match = replace(self.match, comments=self.match.comments[:count])
            state, scores = self.state(count), self.highlights()
            self._gathered[count] = self._gatherer.gather(match, state, scores, self.rewriters, self.must_tell)
        return self._gathered[count]

    def _count(self, upto: int | None) -> int:
        return self.tracked if upto is None else max(0, min(upto, self.tracked))

    def _reading(self) -> Read:
        if self._read is None:
            self._read = self._annotator.read(self.match.comments)
        return self._read

    def _forget(self) -> None:
        self._read, self._states, self._windows, self._gathered = None, {}, None, {}


def complete(
    desk: Desk, models: Models, cache: OutputCache | None = None, tracker_only: bool = False,
    waiting: Callable[[int], None] | None = None, keeping: bool = False,
) -> Desk:  # fmt: skip
    """Do all the desk's pending work, here and now. Before each slow request, `waiting` is told how many are left.

    With `keeping`, what a large model has told the desk still counts although `models` lacks it.
    """
    if not keeping:
        desk.use(models.versions)
    lacking = set(LARGE_STAGES) - set(models.versions)
    while requests := [request for request in desk.pending(tracker_only) if request.stage not in lacking]:
        outputs = cache.cached_outputs(requests, models.versions) if cache else {}
        if not outputs:
            stage = requests[0].stage
            batch = [request for request in requests if request.stage == stage]
            if stage in LARGE_STAGES:
                batch = batch[:1]  # so that an interruption loses one answer
                if waiting:
                    waiting(sum(request.stage in LARGE_STAGES for request in requests))
            outputs = dict(zip(batch, models.run(batch), strict=True))
            if cache:
                cache.cache_outputs(outputs, models.versions)
        desk.supply(outputs)
    return desk
