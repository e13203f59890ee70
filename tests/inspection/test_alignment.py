from types import SimpleNamespace

from app.bridge.research_jobs import align
from core.desk import Desk, complete
from core.inspection.alignment import Aligned, SourceSentence, labelled_spans
from core.readers.demo import demo_paths
from core.readers.files import read_file
from core.report.requests import SimilarityRequest
from core.selection import SentenceSpan
from core.tracking.phases import IN_PLAY
from tests.fake_models import FakeModels


def test_lambda_moves_the_label_within_the_shortlist():
    meaning, wording, unjudged = (
        SourceSentence(SentenceSpan(name, 0, 1), name, *terms)
        for name, terms in {"a": (0.1, 0.9), "b": (0.5, 0.7), "c": (1,)}.items()
    )
    sentence = Aligned("News.", (meaning, wording, unjudged))
    assert [sentence.label(weight) for weight in (0, 0.6, 0.7, 1)] == [wording, wording, meaning, meaning]
    assert labelled_spans([Aligned("Background.", ())], 0.7) == set()


def test_the_labels_shown_are_those_that_training_would_give(monkeypatch):
    import numpy

    from ml.labels.events import Label
    from ml.selector import pseudo_labels

    def score(texts, news):
        return None, None, numpy.array(models.run(list(map(SimilarityRequest, texts, news))))

    [record], models = read_file(demo_paths()[0]), FakeModels()
    monkeypatch.setattr(pseudo_labels, "scorer_for", lambda _: SimpleNamespace(score=score))
    state = complete(Desk(record.match), models, tracker_only=True).state()
    comments = [c for c, phase in zip(record.match.comments, state.phases, strict=True) if phase in IN_PLAY]
    roles = {"goal": "scorer", "red_card": "red"}
    labels = [
        Label(
            marks=[(roles[e.type], e.player, e.team) for e in state.events if e.type in roles and e.comment_id == c.id]
        )
        for c in comments
    ]
    shown = labelled_spans(*align(models, record.match, state, record.reference.report))
    assert len(shown) > 3
    assert shown == pseudo_labels.pseudo_labels(record, comments, labels)
