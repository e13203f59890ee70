"""Asks both readers about every passage of a commentary, and keeps the annotations."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from core.match import Comment
from core.models import Answers, Request
from core.names.linking import Linker
from core.reading.annotation import Annotation, annotate, tracker_witness
from core.reading.literals import read_literals
from core.reading.prompts import Prompt, make_prompt, passages
from core.reading.requests import ReaderRequest, TrackerRequest

_SAME_STORY_MINUTES = 8  # a comment that comes later than this does not go on about the one before


class Read(NamedTuple):
    annotations: list[Annotation]  # of the passages that both readers have answered
    comments: int  # how many, from the first, are wholly annotated
    needs: list[Request]  # in the order of the comments


class Annotator:
    def __init__(self, linker: Linker, answers: Answers) -> None:
        self._linker, self._answers = linker, answers
        self._prompt = lru_cache(maxsize=None)(self._make_prompt)
        self._announces = lru_cache(maxsize=None)(self._announces_goal)
        self._sets_context: dict[str, bool] = {}
        self._made: dict[tuple[Comment, str, str | None], Annotation] = {}

    def read(self, comments: Sequence[Comment]) -> Read:
        annotations: list[Annotation] = []
        unread: list[int] = []
        needs: list[Request] = []
        before: str | None = None
        for number, comment in enumerate(comments):
            then, now = comments[max(0, number - 1)].minute, comment.minute
            if then and now and now.elapsed - then.elapsed > _SAME_STORY_MINUTES:
                before = None
            for text in passages(comment.text):
                follows = self._leads_on(before) if before else False
                if before and follows and self._announces(before) and self._announces(text):
                    follows = False  # read together, the second goal would take the first one's side
                ready = self._leads_on(text) is not None and follows is not None
                if ready and (annotation := self._annotation(comment, text, before if follows else None)):
                    annotations.append(annotation)
                else:
                    unread.append(number)
                    alone, whole = (self._prompt(text, told).question for told in (None, before if follows else None))
                    needs += [TrackerRequest(whole), ReaderRequest(whole)] if ready else [TrackerRequest(alone)]
                before = text
        needs = [request for request in dict.fromkeys(needs) if request not in self._answers]
        return Read(annotations, min(unread, default=len(comments)), needs)

    def _make_prompt(self, text: str, previous: str | None) -> Prompt:
        return make_prompt(text, self._linker, previous)

    def _announces_goal(self, text: str) -> bool:
        return read_literals(text, self._linker.mentions(text)).notation.announces_goal

    def _leads_on(self, text: str) -> bool | None:
        """Judged from the passage alone, so that no answer waits on a chain of others."""
        asked = TrackerRequest(self._prompt(text, None).question)
        if text not in self._sets_context and asked in self._answers:
            self._sets_context[text] = tracker_witness(self._answers[asked]).sets_context
        return self._sets_context.get(text)

    def _annotation(self, comment: Comment, text: str, previous: str | None) -> Annotation | None:
        key = (comment, text, previous)
        if key not in self._made:
            prompt = self._prompt(text, previous)
            tracker = self._answers.get(TrackerRequest(prompt.question))
            reader = self._answers.get(ReaderRequest(prompt.question))
            if tracker and reader:
                self._made[key] = annotate(comment, prompt, tracker, reader)
        return self._made.get(key)
