"""Matchdesk with one part taken away. Nothing is retrained."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from core.desk import Desk
from core.models import Models, WithModel
from core.selection import SelectorRequest
from core.tracking.happenings import Play
from core.tracking.state import State


def without_neighbours(models: Models) -> Models:
    """The selector sees each sentence alone."""

    def select(windows: Sequence[SelectorRequest]) -> list[list[float]]:
        alone = [SelectorRequest((window.sentences[n],), 0, 1) for window in windows for n in window.scored]
        scores = (score for (score,) in models.run(alone))
        return [list(islice(scores, window.count)) for window in windows]

    return WithModel(models, "selector", select, f"{models.versions['selector']} alone")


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
