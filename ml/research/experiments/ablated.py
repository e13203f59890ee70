"""Matchdesk with one part taken away. Nothing is retrained."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations, islice
from typing import Any

from core.article.checks import style_problem
from core.article.moments import Material, Moment
from core.article.rewriting import Wording, rewriter_input

from core.desk import Desk
from core.models import READERS, Models, Stage
from core.reading.vocabulary import READER_FLAGS
from core.report.article import Article, ArticleSettings
from core.text import word_count

_PHASE_FLAGS = {"kick_off", "half_time", "second_half", "extra_time", "shootout", "full_time", "abandoned"}
_NEVER = 1e-4


class _Altered:
    """The models, with some stages answering differently."""

    stages: tuple[Stage, ...]

    def __init__(self, models: Models) -> None:
        self.models = models

    @property
    def versions(self) -> Mapping[Stage, str]:
        versions = self.models.versions
        return {**versions, **{stage: f"{versions[stage]} {type(self).__name__}" for stage in self.stages}}

    def run(self, stage: Stage, texts: Sequence[str]) -> list[Any]:
        return self.altered(stage, texts) if stage in self.stages else self.models.run(stage, texts)

    def altered(self, stage: Stage, texts: Sequence[str]) -> list[Any]:
        raise NotImplementedError


class WithoutContext(_Altered):
    """The selector sees each sentence alone."""

    stages: tuple[Stage, ...] = ("selector",)

    def altered(self, stage: Stage, texts: Sequence[str]) -> list[Any]:
        windows = [json.loads(text) for text in texts]
        alone = [
            json.dumps({**window, "sentences": [sentence], "first": 0, "count": 1}, ensure_ascii=False)
            for window in windows
            for sentence in window["sentences"][window["first"] :][: window["count"]]
        ]
        scores = (score for (score,) in self.models.run("selector", alone))
        return [list(islice(scores, window["count"])) for window in windows]


class WithoutEvents(_Altered):
    """The readers hear only the whistles, so a goal is one more comment for the selector to choose."""

    stages = READERS

    def altered(self, stage: Stage, texts: Sequence[str]) -> list[Any]:
        return [
            {
                **output,
                "flags": [
                    n if flag in _PHASE_FLAGS else _NEVER
                    for flag, n in zip(READER_FLAGS, output["flags"], strict=False)
                ],
                "slots": [[_NEVER] * len(slot) for slot in output["slots"]],
            }
            for output in self.models.run(stage, texts)
        ]


def without_composed(desk: Desk, settings: ArticleSettings) -> Article:
    """Only the rewritten sentences, with the room that the others took. An empty state would say it ended 0-0."""
    composed = sum(word_count(s.text) for s in desk.article(settings).sentences if s.origin == "composed")
    article = desk.article(replace(settings, words=settings.words + composed))
    return replace(article, sentences=tuple(s for s in article.sentences if s.origin != "composed"))


class UncheckedDesk(Desk):
    """Uses any wording that is a proper sentence, whatever it says."""

    def material(self, upto: int | None = None) -> Material:
        checked = super().material(upto)
        events, chances = ([self._unchecked(m, True) for m in moments] for moments in (checked.events, checked.chances))
        similarity = {
            frozenset(moment.id for moment in pair): self._answers.get(
                "similarity", "\n".join(sorted(moment.usable[0].text for moment in pair))
            )
            or 0.0
            for pair in combinations([moment for moment in (*events, *chances) if moment.usable], 2)
        }
        meanings = [self._unchecked(moment, False) for moment in checked.meanings]
        return replace(checked, events=events, chances=chances, meanings=meanings, similarity=similarity)

    def _unchecked(self, moment: Moment, standalone: bool) -> Moment:
        def allowed(wording: Wording) -> Wording:
            masked = rewriter_input("moment", wording.text, self.linker)[0]  # the form that is judged for fluency
            if not wording.problem or not masked or style_problem(masked, standalone):
                return wording
            return replace(wording, problem=None, perplexity=self._answers.get("fluency", masked) or 0.0)

        return replace(moment, wordings=tuple(map(allowed, moment.wordings)))
