"""Users' caches are filed under these texts, so a change to one makes every stored match cold."""

import pickle

import pytest

from core.reading.prompts import Question, Tagged
from core.reading.requests import ReaderRequest, TrackerRequest
from core.report.briefs import Brief
from core.report.requests import (
    CheckerRequest,
    FluencyRequest,
    LargeRequest,
    RewriterRequest,
    SimilarityRequest,
    WitnessRequest,
)
from core.selection import SelectorRequest

QUESTION, BRIEF = (
    Question(" Inés scores.", 0, (Tagged(1, 5, "person", 0),), (1,)),
    Brief("goal", "Inés", "Inés scores."),
)
QUESTION_FILED = '{"text": " Inés scores.", "start": 0, "spans": [[1, 5, "person", 0]], "sentences": [1]}'
BRIEF_FILED = '{"task": "goal", "subject": "Inés", "text": "Inés scores.", "lead_in": ""}'
FILED = [
    (TrackerRequest(QUESTION), "tracker", QUESTION_FILED),
    (ReaderRequest(QUESTION), "reader", QUESTION_FILED),
    (SelectorRequest(("Olé.", "No."), 1, 1), "selector", '{"sentences": ["Olé.", "No."], "first": 1, "count": 1}'),
    (RewriterRequest(BRIEF), "rewriter", BRIEF_FILED),
    (LargeRequest(BRIEF), "large", BRIEF_FILED),
    (WitnessRequest(BRIEF), "witness", BRIEF_FILED),
    (CheckerRequest("One.", "Two."), "checker", "One.\nTwo."),
    (FluencyRequest("One."), "fluency", "One."),
    (SimilarityRequest("One.", "Two."), "similarity", "One.\nTwo."),
]


@pytest.mark.parametrize(("asked", "stage", "filed"), FILED)
def test_a_request_is_filed_as_it_always_was(asked, stage, filed):
    assert (asked.stage, asked.serialised) == (stage, filed)


def test_one_input_to_two_stages_is_two_requests_also_in_another_process():
    stages = {asked: stage for asked, stage, _ in FILED}
    assert [stages[pickle.loads(pickle.dumps(asked))] for asked, _, _ in FILED] == [stage for _, stage, _ in FILED]
