"""What a loopback server says as an instruction model."""

import json
import re

from core.report.briefs import Brief
from core.report.requests import RewriterRequest
from tests.fake_models import FakeModels

CHAT, MODELS = "/v1/chat/completions", "/v1/models"
MARK = "duly"  # in each of its sentences, and in none of the quick rewriter's


def saying(text):
    return {"choices": [{"message": {"role": "assistant", "content": text}}]}


def listing(*names):
    return {"data": [{"id": name} for name in names]}


def question_of(request):
    return json.loads(request.body)["messages"][-1]["content"]


def reporter(request):
    question = question_of(request)
    text, subject = re.search(r'Commentary: "(.*)"', question)[1], re.search(r"Tell (\w+)'s", question)
    (sentences,) = FakeModels().run([RewriterRequest(Brief("", subject[1] if subject else "", text))])
    return saying(re.sub(r" (?=[a-z]+ed\b|swept|swung|ran)", f" {MARK} ", sentences[0], count=1))
