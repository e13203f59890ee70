"""A desk's workings, copied out so that another thread can read them."""

from dataclasses import dataclass

from core.desk import Desk
from core.match import Match
from core.reading.annotation import Annotation
from core.report.article import Article, ArticleSettings
from core.report.material import Material
from core.report.mmr import Step, steps
from core.report.plan.points import Plan
from core.report.writer import write_with_plan
from core.selection import ScoredSentence, Window
from core.tracking.happenings import Happening
from core.tracking.state import State


@dataclass(frozen=True)
class InspectedMatch:
    match: Match
    whole: State
    material: Material  # as far as a replay has come, like the article and the steps
    article: Article
    steps: list[Step]
    settings: ArticleSettings
    plan: Plan
    scores: list[ScoredSentence]
    windows: list[Window]
    annotations: list[Annotation]
    complete: bool  # no model has anything left to do

    @property
    def happenings(self) -> tuple[Happening, ...]:
        state = self.material.state
        return (*state.plays, *state.offences, *state.injuries, *state.context)


class InspectedDesk(Desk):
    def workings(self, settings: ArticleSettings, upto: int | None = None) -> InspectedMatch:
        material = self.material(upto)
        writing = write_with_plan(material, settings)
        return InspectedMatch(
            match=self.match,
            whole=self.state(),
            material=material,
            article=writing.article,
            steps=list(steps(writing.reranking, writing.similarity, settings)),
            settings=settings,
            plan=writing.plan,
            scores=self.highlights(),
            windows=self.windows(),
            annotations=self.annotations,
            complete=not self.pending(),
        )
