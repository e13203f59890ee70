"""A desk's workings, copied out so that another thread can read them."""

from dataclasses import dataclass

from core.article.edits import Edits
from core.article.moments import Material, Moment
from core.article.writer import write_with_reranking
from core.desk import Desk
from core.match import Match
from core.reading.annotation import Annotation
from core.report.article import Article, ArticleSettings
from core.report.mmr import Step, steps
from core.selection import ScoredSentence, Window, make_windows
from core.tracking.phases import IN_PLAY
from core.tracking.state import State


@dataclass(frozen=True)
class Workings:
    match: Match
    whole: State
    material: Material  # as far as a replay has come, like the article and the steps
    article: Article
    steps: list[Step]
    settings: ArticleSettings
    edits: Edits
    scores: list[ScoredSentence]
    windows: list[Window]
    annotations: list[Annotation]
    complete: bool  # no model has anything left to do

    def moment(self, moment_id: str) -> Moment:
        return next(moment for moment in (*self.material.events, *self.material.chances) if moment.id == moment_id)


class InspectedDesk(Desk):
    def workings(self, settings: ArticleSettings, upto: int | None = None) -> Workings:
        material, whole, scores = self.material(upto), self.state(), self.highlights()
        article, reranking = write_with_reranking(material, settings, self.edits)
        in_play = [c for c, phase in zip(self.match.comments, whole.phases, strict=False) if phase in IN_PLAY]
        return Workings(
            match=self.match,
            whole=whole,
            material=material,
            article=article,
            steps=list(steps(reranking, lambda *pair: material.similarity.get(frozenset(pair), 0.0), settings)),
            settings=settings,
            edits=self.edits,
            scores=scores,
            windows=make_windows([sentence for comment in in_play for sentence in self._masked[comment]]),
            annotations=self.annotations,
            complete=not self.pending(),
        )
