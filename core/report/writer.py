"""Writes an article to its budget: plan, word, measure, and plan again. Runs no model."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.report.article import Angle, Article, ArticleSettings
from core.report.house import in_house_style
from core.report.material import Material
from core.report.mmr import Reranking, SimilarityOf, rerank
from core.report.plan.options import Reach
from core.report.plan.planner import Planner
from core.report.plan.points import Plan, Point
from core.report.wording.headlines import angle_of, write_headlines
from core.report.wording.quotes import quotes_on_offer
from core.report.wording.standfirst import write_standfirst
from core.report.wording.telling import new_voice, tell, wording_doubts
from core.report.wording.voice import Voice
from core.text import word_count

_TOLERANCE = 0.1
_CLOSE_ENOUGH = 0.03
_SHORT = (0.04, 0.07, 0.08, 0.08)  # of the budget, by `Reach`: the last sentence chosen is the weakest
_AIMS = 4
_ROOM_FOR_EVERYTHING = 450  # words. A shorter report takes in what is routine only if that fills it
_MOST_GROWTH = 1.1  # of the guessed length of a report's sentences, once they are worded


@dataclass(frozen=True)
class Writing:
    """An article, with how it came about. `steps(reranking, similarity, settings)` repeats its MMR run."""

    article: Article
    plan: Plan
    reranking: Reranking
    similarity: SimilarityOf


@dataclass(frozen=True)
class _Draft:
    plan: Plan
    words: int
    reranking: Reranking
    rankings: dict[str, dict[str, float]]

    @property
    def exhausted(self) -> bool:
        return all(candidate.id in self.rankings for candidate in self.reranking.candidates)


def write_article(material: Material, settings: ArticleSettings) -> Article:
    return write_with_plan(material, settings).article


def write_with_plan(material: Material, settings: ArticleSettings, rank: int = 0, day: str | None = None) -> Writing:
    """In a round-up, `rank` is how many matches come before this one, and `day` is when it was played."""
    return _Writer(material, settings, rank, day).write()


class _Writer:
    def __init__(self, material: Material, settings: ArticleSettings, rank: int, day: str | None) -> None:
        self._material, self._settings = material, settings
        self._planner = Planner(material, settings)
        self._unspoken = replace(new_voice(material, settings, self._planner.story), rank=rank, day=day)
        self._least, self._limit = (settings.words * (1 + share) for share in (-_TOLERANCE, _TOLERANCE))

    def write(self) -> Writing:
        draft = self._filled(self._frame())
        article = in_house_style(self._article(draft), self._settings, [self._material.match])
        return Writing(article, draft.plan, draft.reranking, self._planner.similarity)

    def _voice(self) -> Voice:
        return self._unspoken.fork(0)

    def _words(self, plan: Plan) -> int:
        return sum(word_count(sentence.text) for _, sentence in tell(self._voice(), plan))

    def _fits(self, points: Sequence[Point]) -> bool:
        return self._words(self._planner.plan(points)) <= self._limit

    def _frame(self) -> list[Point]:
        """The fullest essentials that fit beside what the result means, and as many reserved points as then do."""
        versions = list(self._planner.essentials())
        given = {point.id for point in versions[0]}
        reserved = [
            (least, p) for least, p in self._planner.reserved() if least <= self._settings.words and p.id not in given
        ]
        if self._fits(whole := versions[0] + [point for _, point in reserved]):
            return whole
        vital = [point for least, point in reserved if not least]
        vital = vital if self._fits(versions[-1] + vital) else []
        fullest = bisect_left(versions, True, hi=len(versions) - 1, key=lambda version: self._fits(version + vital))
        points = versions[fullest] + vital
        for least, point in reserved:
            if least and self._fits([*points, point]):
                points = [*points, point]
        return points

    def _filled(self, frame: list[Point]) -> _Draft:
        """Lesser points come in only when all the others have been told, and the report is still short."""
        plan = self._planner.plan(frame)
        runs = {reach: self._planner.reranking(frame, 0, reach) for reach in Reach}
        bare = _Draft(plan, self._words(plan), runs[Reach.BEST], {})

        def may_fill(reach: Reach) -> bool:
            return bare.words + _MOST_GROWTH * sum(one.words for one in runs[reach].candidates) >= self._least

        for reach in (*filter(may_fill, (Reach.BEST, Reach.EXTRAS)), Reach.THIN):
            draft = self._aimed(frame, replace(bare, reranking=runs[reach]), reach)
            if draft.words >= self._least or not draft.exhausted:
                return draft
        in_full = self._settings.words >= _ROOM_FOR_EVERYTHING
        if runs[Reach.ROUTINE] == runs[Reach.THIN] or not (in_full or may_fill(Reach.ROUTINE)):
            return draft
        padded = self._aimed(frame, replace(bare, reranking=runs[Reach.ROUTINE]), Reach.ROUTINE)
        return padded if in_full or padded.words >= self._least else draft

    def _aimed(self, frame: list[Point], bare: _Draft, reach: Reach) -> _Draft:
        """A sentence's length depends on its neighbours, so aim, measure and aim again."""
        planner, target = self._planner, round(self._settings.words * (1 - _SHORT[reach]))
        drafts = [bare]
        run = replace(drafts[0].reranking, budget=target - drafts[0].words)
        for _ in range(_AIMS if run.budget > 0 else 0):
            picked = rerank(run.candidates, run.already_told, planner.similarity, self._settings, run.budget)
            plan = planner.plan([*frame, *map(planner.point, picked)])
            drafts.append(_Draft(plan, self._words(plan), run, picked))
            miss, exhausted = target - drafts[-1].words, len(picked) == len(run.candidates)
            close = abs(miss) <= _CLOSE_ENOUGH * target and drafts[-1].words >= self._least
            if close or miss > 0 and exhausted:
                break
            run = replace(run, budget=run.budget + miss)
        return min(drafts, key=lambda draft: (not self._least <= draft.words <= self._limit, abs(target - draft.words)))

    def _article(self, draft: _Draft) -> Article:
        plan, voice, state = draft.plan, self._voice(), self._material.state
        told = list(tell(self._voice(), plan, with_alternatives=True))
        after = (point for part in plan.paragraphs if part.purpose in ("lead", "meaning") for point in part.points)
        sure = (point for point in after if point.context and not wording_doubts(voice, point))
        meaning = next((voice.rewrite(point.context, point) for point in sure), None)
        headlines = write_headlines(voice, plan.storylines[0], meaning)
        notes = [Angle(point.id, point.text) for point in plan.points if point.role == "note"]
        angles = [*(angle_of(voice, line) for line in plan.storylines), *notes]
        return Article(
            headline=headlines[0],
            sentences=tuple(replace(one, ranking=draft.rankings.get(point.id, {})) for point, one in told),
            headlines=headlines,
            doubts=next(sentence.doubts for point, sentence in told if point.role == "lead"),
            standfirst=write_standfirst(voice, plan.storylines[0], meaning),
            standfirst_doubts=tuple(dict.fromkeys((*state.doubts, *(d for goal in state.goals for d in goal.doubts)))),
            angles=tuple(sorted(angles, key=lambda angle: angle.id != self._settings.angle)),
            quotes=quotes_on_offer(self._material),
            shortfall=self._shortfall(draft),
        )

    def _shortfall(self, draft: _Draft) -> str:
        state, target = self._material.state, self._settings.words
        if draft.words > self._limit:
            return f"The result, the goals and all else that must be told take {draft.words} words, not {target}."
        if draft.words >= self._least:
            return ""
        if not draft.exhausted:
            cause = "the next sentence would take it further over"
        elif state.unplayed or state.phase == "pre_match":
            cause = "there is no play to report"
        else:
            cause = f"the commentary{'' if state.finished else ' so far'} has nothing more worth telling"
        return f"This is {draft.words} words of {target}: {cause}."
