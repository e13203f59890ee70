"""SportsSum2.0's reranker: maximal marginal relevance with a fluency term."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.report.article import ArticleSettings

SimilarityOf = Callable[[str, str], float]


@dataclass(frozen=True)
class Candidate:
    id: str
    importance: float
    perplexity: float
    words: int
    routine: bool = False  # it waits until no other fits, however well it reads


@dataclass(frozen=True)
class Reranking:
    """What one run was given. With the settings and the similarities, it is enough to run it again."""

    candidates: Sequence[Candidate] = ()
    already_told: Sequence[str] = ()
    budget: int = 0


class Standing(NamedTuple):
    """A candidate at one step."""

    candidate: Candidate
    redundancy: float
    nearest: str | None  # the told sentence that sets its redundancy
    mmr: float
    fits: bool


@dataclass(frozen=True)
class Step:
    budget: int  # words left before the pick
    standings: list[Standing]  # those that fit come first, the best first

    @property
    def picked(self) -> Standing | None:
        """None at the last step, when nothing fits."""
        return next((standing for standing in self.standings[:1] if standing.fits), None)

    @property
    def runner_up(self) -> Standing | None:
        return next((standing for standing in self.standings[1:2] if standing.fits), None)


def fluency(perplexity: float, settings: ArticleSettings) -> float:
    return 1 - perplexity / settings.eta


def terms(candidate: Candidate, redundancy: float, settings: ArticleSettings) -> tuple[float, float, float]:
    """Importance, fluency and redundancy, weighted and signed. The score is their sum."""
    return (
        settings.importance * candidate.importance,
        settings.fluency * fluency(candidate.perplexity, settings),
        -settings.redundancy * redundancy,
    )


def steps(run: Reranking, similarity: SimilarityOf, settings: ArticleSettings) -> Iterator[Step]:
    """Pick greedily while a candidate fits the budget. The last step picks nothing, and holds those left out."""
    left, budget = {candidate.id: candidate for candidate in run.candidates}, run.budget
    nearest: dict[str, tuple[float, str | None]] = dict.fromkeys(left, (0.0, None))
    newly_told = run.already_told
    while True:
        standings = []
        for name, candidate in left.items():
            for told in newly_told:
                if (alike := similarity(name, told)) > nearest[name][0]:
                    nearest[name] = alike, told
            # A sentence fits if the article ends up nearer its budget with it than without.
            fits = candidate.words < 2 * budget
            standings.append(
                Standing(candidate, *nearest[name], sum(terms(candidate, nearest[name][0], settings)), fits)
            )
        step = Step(budget, sorted(standings, key=lambda one: (not one.fits, one.candidate.routine, -one.mmr)))
        yield step
        if not step.picked:
            return
        best = left.pop(step.picked.candidate.id)
        budget, newly_told = budget - best.words, [best.id]


def rerank(
    candidates: Sequence[Candidate],
    already_told: Sequence[str],
    similarity: SimilarityOf,
    settings: ArticleSettings,
    budget: int,
) -> dict[str, dict[str, float]]:
    """The numbers behind each pick, in the order picked."""
    return {
        best.candidate.id: {
            "importance": best.candidate.importance,
            "perplexity": best.candidate.perplexity,
            "fluency": fluency(best.candidate.perplexity, settings),
            "redundancy": best.redundancy,
            "mmr": best.mmr,
        }
        for step in steps(Reranking(candidates, already_told, budget), similarity, settings)
        if (best := step.picked)
    }
