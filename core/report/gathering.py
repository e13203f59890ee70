"""Gathers an article's material from what the models have said, and lists what they have yet to be asked."""

from collections.abc import Collection, Sequence
from itertools import combinations

from core.match import Match
from core.models import Answers, Request, Stage
from core.names.linking import Linker
from core.report.briefs import subject_of
from core.report.checks.vetting import Vetted, vet
from core.report.material import Check, Material, Rewrite
from core.report.plan import worth_rewriting
from core.report.requests import SimilarityRequest
from core.selection import ScoredSentence
from core.tracking.happenings import Context, Happening, Play
from core.tracking.state import State


def _importance(match: Match, state: State, scores: Sequence[ScoredSentence]) -> dict[str, float]:
    """That of a piece of context is its own sentence's score; any other has the best of its comments."""
    by_comment: dict[str | None, list[ScoredSentence]] = {}
    for sentence in scores:
        by_comment.setdefault(sentence.comment_id, []).append(sentence)
    texts = {comment.id: comment.text for comment in match.comments}
    importance = {}
    for happening in (*state.plays, *state.offences, *state.injuries, *state.context):
        own = [s for source in (happening.comment_id, *happening.related) for s in by_comment.get(source, ())]
        if isinstance(happening, Context):
            own = [s for s in own if happening.sentence in texts.get(s.comment_id, "")[s.start : s.end]]
        if own:
            importance[happening.id] = max(sentence.score for sentence in own)
    return importance


class Gatherer:
    """Remembers finished vetting, since a live match's material is gathered again for every comment."""

    def __init__(self, linker: Linker, answers: Answers, waived: Collection[Check] = ()) -> None:
        self._linker, self._answers, self._waived = linker, answers, waived
        self._vetted: dict[tuple[Happening, Stage], Vetted] = {}

    def gather(
        self, match: Match, state: State, scores: Sequence[ScoredSentence], rewriters: Sequence[Stage],
        must_tell: Collection[str] = (),
    ) -> tuple[Material, list[Request]]:  # fmt: skip
        """`rewriters` are in order of preference."""
        importance = _importance(match, state, scores)
        chosen = worth_rewriting(state, importance, tuple(must_tell))
        rewrites: dict[str, tuple[Rewrite, ...]] = {}
        needs: list[Request] = []
        for happening in chosen:
            vetted = [self._vet(happening, rewriter) for rewriter in rewriters]
            rewrites[happening.id] = tuple(rewrite for one in vetted for rewrite in one.rewrites)
            needs += [request for one in vetted for request in one.needs]
        pairs = self._pairs(chosen)
        needs += [request for request in pairs.values() if request not in self._answers]
        similarity = {ids: self._answers[request] for ids, request in pairs.items() if request in self._answers}
        return Material(match, state, self._linker, importance, rewrites, similarity), list(dict.fromkeys(needs))

    def _vet(self, happening: Happening, rewriter: Stage) -> Vetted:
        vetted = self._vetted.get((happening, rewriter))
        if vetted is None or any(request in self._answers for request in vetted.needs):
            vetted = self._vetted[happening, rewriter] = vet(
                happening, rewriter, self._linker, self._answers, self._waived
            )
        return vetted

    @staticmethod
    def _pairs(chosen: Sequence[Happening]) -> dict[frozenset[str], SimilarityRequest]:
        """Of the commentator's own words, so that no rewriter is waited for. Events are told whatever they repeat."""
        texts = {happening.id: " ".join(subject_of(happening).text.split()) for happening in chosen}
        events = {happening.id for happening in chosen if isinstance(happening, Play) and happening.event_id}
        return {
            frozenset(ids): SimilarityRequest(*sorted(texts[one] for one in ids))
            for ids in combinations((one for one, text in texts.items() if text), 2)
            if not events.issuperset(ids)
        }
