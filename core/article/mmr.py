"""SportsSum2.0's reranker: maximal marginal relevance with a fluency term."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from core.article.model import ArticleSettings


@dataclass(frozen=True)
class Candidate:
    id: str
    importance: float
    perplexity: float
    words: int


def fluency(perplexity: float, settings: ArticleSettings) -> float:
    return 1 - perplexity / settings.eta


def rerank(
    candidates: Sequence[Candidate],
    already_told: Sequence[str],
    similarity: Callable[[str, str], float],
    settings: ArticleSettings,
    budget: int,
) -> dict[str, dict[str, float]]:
    """Pick greedily while a candidate fits the budget. Returns the numbers behind each pick, in the order picked."""
    left = {candidate.id: candidate for candidate in candidates}
    redundancy = {name: max((similarity(name, told) for told in already_told), default=0.0) for name in left}

    def relevance(candidate: Candidate) -> float:
        return (
            settings.importance * candidate.importance
            + settings.fluency * fluency(candidate.perplexity, settings)
            - settings.redundancy * redundancy[candidate.id]
        )

    picked = {}
    # A sentence fits if the article ends up nearer its budget with it than without.
    while fitting := [candidate for candidate in left.values() if candidate.words < 2 * budget]:
        best = left.pop(max(fitting, key=relevance).id)
        picked[best.id] = {
            "importance": best.importance,
            "perplexity": best.perplexity,
            "fluency": fluency(best.perplexity, settings),
            "redundancy": redundancy[best.id],
            "mmr": relevance(best),
        }
        budget -= best.words
        for name in left:
            redundancy[name] = max(redundancy[name], similarity(name, best.id))
    return picked
