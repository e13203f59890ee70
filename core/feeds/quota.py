"""The Guardian's free quota: one call a second and 500 a day."""

import asyncio
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from core.feeds.feed import FeedError

CALLS_A_DAY = 500
SECONDS_BETWEEN_CALLS = 1.1  # the margin is for calls that travel at different speeds
_MATCH_SECONDS = 2 * 3600
_IDLE_SECONDS = 600  # a blog not asked for in this long is no longer being followed


class Quota:
    """Share one among all feeds.

    `load(day)` gives the calls made on a UTC day ("2026-03-14"), or 0, and `save(day, calls)` keeps that number.
    Both run on the event loop. The count is loaded before every call, so other processes' calls are seen too.
    """

    def __init__(self, load: Callable[[str], int], save: Callable[[str, int], None]) -> None:
        self._load, self._save = load, save
        self._next_call = 0.0
        self._last_asked: dict[str, float] = {}

    def calls_left(self) -> int:
        return max(0, CALLS_A_DAY - self._load(_today()))

    async def take(self, blog: str) -> None:
        """Wait for a turn and count the call. It is counted before it is made, so a crash cannot hide it."""
        while (wait := self._next_call - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        day = _today()
        used = self._load(day)
        if used >= CALLS_A_DAY:
            raise FeedError(
                f"Today's {CALLS_A_DAY} free Guardian calls are used up. They start again at midnight UTC.",
                retry_after=_seconds_to_midnight(),
            )
        self._save(day, used + 1)
        self._last_asked[blog] = time.monotonic()
        self._next_call = time.monotonic() + SECONDS_BETWEEN_CALLS

    def fair_pause(self) -> float:
        """The pause at which the calls left would last every followed blog another whole match."""
        blogs = sum(time.monotonic() - asked < _IDLE_SECONDS for asked in self._last_asked.values())
        left = self.calls_left()
        return max(1, blogs) * min(_MATCH_SECONDS, _seconds_to_midnight()) / left if left else 0.0


def _today() -> str:
    return datetime.now(UTC).date().isoformat()


def _seconds_to_midnight() -> float:
    now = datetime.now(UTC)
    return (now.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=1) - now).total_seconds()
