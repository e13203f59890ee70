"""Matchdesk with one part taken away. Nothing is retrained."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from core.desk import Desk
from core.models import Models, Stage
from core.tracking.happenings import Play
from core.tracking.state import State


class WithoutNeighbours:
    """The selector sees each sentence alone."""

    def __init__(self, models: Models) -> None:
        self._models = models
        self.versions: Mapping[Stage, str] = {**models.versions, "selector": f"{models.versions['selector']} alone"}

    def run(self, stage: Stage, texts: Sequence[str]) -> list[Any]:
        if stage != "selector":
            return self._models.run(stage, texts)
        windows = [json.loads(text) for text in texts]
        alone = [
            json.dumps({**window, "sentences": [sentence], "first": 0, "count": 1}, ensure_ascii=False)
            for window in windows
            for sentence in window["sentences"][window["first"] :][: window["count"]]
        ]
        scores = (score for (score,) in self._models.run("selector", alone))
        return [list(islice(scores, window["count"])) for window in windows]


class WithoutPlays(Desk):
    """Knows the events, and nothing of how they came about or of any other attempt."""

    def state(self, upto: int | None = None) -> State:
        state = super().state(upto)
        plays = tuple(_bare(play) for play in state.plays if play.event_id)
        return replace(state, plays=plays, offences=(), injuries=())


def _bare(play: Play) -> Play:
    kept = ("id", "comment_id", "passage", "minute", "phase", "outcome", "team", "shooter", "size", "event_id")
    return Play(**{name: getattr(play, name) for name in kept})


class WithoutMatchContext(Desk):
    """Knows nothing of the stakes, form, team news or the run of play."""

    def state(self, upto: int | None = None) -> State:
        return replace(super().state(upto), context=())
