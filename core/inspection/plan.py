"""The plan beside the sentences that were made from it."""

from typing import Any, NamedTuple

from core.match import Match
from core.report.article import Article, Sentence
from core.report.plan.points import Plan, Point


class PlannedPoint(NamedTuple):
    paragraph: int  # from 1
    purpose: str
    point: Point
    sentences: list[Sentence]


def planned_points(plan: Plan, article: Article) -> list[PlannedPoint]:
    """A sentence has its point's id, or that and a suffix."""
    told: dict[str, list[Sentence]] = {point.id: [] for point in plan.points}
    for sentence in article.sentences:
        if owners := [name for name in told if f"{sentence.id}:".startswith(f"{name}:")]:
            told[max(owners, key=len)].append(sentence)
    return [
        PlannedPoint(number, paragraph.purpose, point, told[point.id])
        for number, paragraph in enumerate(plan.paragraphs, 1)
        for point in paragraph.points
    ]


def plan_json(plan: Plan, article: Article, match: Match) -> dict[str, Any]:
    """The published form of a plan."""
    index = {comment.id: number for number, comment in enumerate(match.comments)}
    return {
        "storylines": [
            {"theme": line.theme, "strength": round(line.strength, 3), "team": line.side, "player": line.player}
            for line in plan.storylines
        ],
        "points": [
            {
                "paragraph": paragraph - 1,
                "purpose": purpose,
                "role": point.role,
                "team": point.side,
                "detail": point.detail,
                "sources": [index[source] for source in point.sources if source in index],
                "sentences": [sentence.text for sentence in sentences],
            }
            for paragraph, purpose, point, sentences in planned_points(plan, article)
        ],
    }
