"""What the inspector has its own process do."""

from dataclasses import replace

from core.inspection.alignment import Aligned, SourceSentence
from core.match import Comment, Match, Side
from core.models import Models
from core.reference import Record, Reference
from core.report.article import ArticleSettings
from core.report.requests import SimilarityRequest
from core.store.store import Store
from core.tracking.phases import IN_PLAY
from core.tracking.state import State
from ml.research.running import track_with, write_with


def summarize(models: Models, name: str, match: Match, settings: ArticleSettings) -> str:
    with Store() as cache:
        return write_with(name, match, settings, models, cache).text


def track(models: Models, name: str, match: Match) -> State:
    with Store() as cache:
        return track_with(name, match, models, cache)


def align(models: Models, match: Match, state: State, report: str) -> tuple[list[Aligned], float]:
    """The report's sentences with their windows, and the lambda of training. Tracked events are the anchors."""
    from ml.labels.events import Label
    from ml.selector import pseudo_labels  # it brings torch, which the window's process must not have

    comments = [comment for comment, phase in zip(match.comments, state.phases, strict=True) if phase in IN_PLAY]
    labels = [Label(marks=_anchors(state, comment)) for comment in comments]
    aligned = []
    for news, window in pseudo_labels.report_windows(Record(match, Reference(report=report)), comments, labels):
        sources = [SourceSentence(span, text, rouge) for rouge, span, text in pseudo_labels.by_rouge(news, window)]
        shortlist = sources[: pseudo_labels.SHORTLIST]
        pairs = [SimilarityRequest(" ".join(source.text.split()), " ".join(news.split())) for source in shortlist]
        judged = [replace(s, bert_score=f1) for s, f1 in zip(shortlist, models.run(pairs), strict=True)]
        aligned.append(Aligned(news, (*judged, *sources[len(judged) :])))
    return aligned, pseudo_labels.SEMANTIC_WEIGHT


def _anchors(state: State, comment: Comment) -> list[tuple[str, str, Side]]:
    roles = {"goal": "scorer", "red_card": "red"}
    own = (event for event in state.events if event.comment_id == comment.id)
    return [(roles[event.type], event.player, event.team) for event in own if event.type in roles and event.player]
