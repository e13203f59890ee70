"""Replays matches through the real window and its model process, and times what a person would feel."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import median
from typing import Any

import psutil

from app.bridge.model_server import ModelsFactory
from app.bridge.open_match import OpenMatch
from app.bridge.snapshot import Snapshot
from app.window.main import run_on_qt
from app.window.window import MainWindow
from core.errors import MatchdeskError
from core.match import Match
from core.reference import Record
from ml.local_models import LocalModels

_PAUSE_SECONDS = 0.4  # between comments: far less than the rewriter needs, so it is busy when the next one comes
_TICK_SECONDS = 0.005
_SIDE_COMMENTS = 30  # of each other live match


def measure_window(
    match: Match, whistle: int, others: Sequence[Match], started: float, models: ModelsFactory = LocalModels
) -> dict[str, Any]:
    """`whistle` is the index of the comment that ends the match, and `started` when this process was launched."""
    figures: dict[str, Any] = {}

    async def session() -> None:
        window = MainWindow(models)
        running = asyncio.create_task(window.run())
        try:
            while not window.isVisible():
                await asyncio.sleep(_TICK_SECONDS)
            figures["window_shown_s"] = time.time() - started
            figures.update(await _Afternoon(window).play(match, whistle, others))
        finally:
            window.close()
            await running

    run_on_qt(session())
    return figures


def _p95(values: list[float]) -> float:
    return sorted(values)[int(0.95 * len(values))]


class _Afternoon:
    def __init__(self, window: MainWindow) -> None:
        self._workspace = window.workspace
        self._longest_stall = self._peak_bytes = 0.0

    async def play(self, match: Match, whistle: int, others: Sequence[Match]) -> dict[str, float]:
        for other in others:  # these also load the models, which is not timed
            await self._feed(await self._open(other), other, _SIDE_COMMENTS, finished=True)
        watching = asyncio.create_task(self._watch())
        opened, shown = await self._open(match), []
        for count in range(1, whistle + 1):
            shown.append(await self._feed(opened, match, count))
            await asyncio.sleep(_PAUSE_SECONDS)
        await self._feed(opened, match, whistle, finished=True)  # real comments leave time enough to catch up
        closing = [await self._feed(opened, match, n + 1, finished=True) for n in range(whistle, len(match.comments))]
        slides = [await self._slide(opened, words) for words in range(300, 600, 15)]
        watching.cancel()
        return {
            "comment_median_ms": 1000 * median(shown or closing),
            "comment_p95_ms": 1000 * _p95(shown or closing),
            "final_whistle_s": max(closing),
            "slider_ms": 1000 * median(slides),
            "gui_stall_ms": 1000 * self._longest_stall,
            "peak_rss_mb": self._peak_bytes / 1e6,
        }

    async def _open(self, match: Match) -> OpenMatch:
        return await self._workspace.add(Record(replace(match, comments=())))

    async def _feed(self, opened: OpenMatch, match: Match, count: int, finished: bool = False) -> float:
        """Seconds until the state, or with `finished` the article, shows the first `count` comments."""
        comments = match.comments[:count]
        began = time.perf_counter()
        opened.set_match(replace(match, comments=comments))
        await self._until(opened, lambda shot: shot.tracked == len(comments) and (shot.complete or not finished))
        return time.perf_counter() - began

    async def _slide(self, opened: OpenMatch, words: int) -> float:
        settings = replace(opened.work.settings, words=words)
        began = time.perf_counter()
        opened.change_piece("the word budget", settings=settings)
        await self._until(opened, lambda shot: shot.inputs.work.settings == settings)
        return time.perf_counter() - began

    async def _until(self, opened: OpenMatch, ready: Callable[[Snapshot], bool]) -> None:
        while not (opened.snapshot and ready(opened.snapshot)):
            if problem := self._workspace.scheduler.problem:
                raise MatchdeskError(problem)
            await asyncio.sleep(_TICK_SECONDS)

    async def _watch(self) -> None:
        """A sleep on the GUI thread that ends late shows how long that thread was held up."""
        this = psutil.Process()
        processes = [this, *this.children(recursive=True)]
        while True:
            self._peak_bytes = max(self._peak_bytes, sum(process.memory_info().rss for process in processes))
            for _ in range(20):
                began = time.perf_counter()
                await asyncio.sleep(2 * _TICK_SECONDS)
                self._longest_stall = max(self._longest_stall, time.perf_counter() - began - 2 * _TICK_SECONDS)
