"""Polling a feed through any trouble, for as long as the caller keeps asking."""

import asyncio
import math
import time
from collections.abc import AsyncGenerator, Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Literal

from core.errors import MatchdeskError
from core.feeds.continuity import FOLLOWED_FILE, is_another_match, is_cleared, left_behind, stored_as
from core.feeds.feed import Feed, FeedError, Fetched
from core.feeds.revision import revise
from core.match import Comment, Match
from core.reference import Record

Status = Literal["waiting", "live", "finished", "retrying"]

LONGEST_BACKOFF = 60.0
TRIES_TO_DOUBT_ADDRESS = 3
_FIRST_TRIES_PAUSE = 1.0  # a typing error should show in seconds, however slow the polling
_CLOCK_CHECK_SECONDS = 1.0
_OVERSLEPT = timedelta(seconds=30)
_MESSAGES: dict[Status, str] = {
    "waiting": "Connected. There is no commentary yet.",
    "live": "Up to date.",
    "finished": "The source says the match is over.",
}


class AnotherMatch(MatchdeskError):
    """The source has moved on, and following ends."""


@dataclass(frozen=True)
class Health:
    status: Status
    message: str
    last_good: datetime | None  # the last read that worked, whether or not it brought news; UTC
    next_try: datetime
    failures: int = 0  # in a row
    suspect_failures: int = 0  # in a row, as a wrong address or key would fail, and with no read ever having worked

    @property
    def wrong_address(self) -> bool:
        return self.suspect_failures >= TRIES_TO_DOUBT_ADDRESS


@dataclass(frozen=True)
class Update:
    record: Record | None  # the whole revised match; None if it has not changed
    health: Health
    over: bool  # what the source said at the last good read


async def follow(
    feed: Feed, every: float, known: Match | None = None, find: Callable[[str], Match | None] = lambda _id: None
) -> AsyncGenerator[Update, None]:
    """An update after every try, until AnotherMatch is raised.

    `known` is the match as last stored, whose ids carry on. Without it, `find` is asked for stored matches by id.
    """
    if not (math.isfinite(every) and 0 < every <= 86400):
        raise MatchdeskError("The time between checks must be more than 0 seconds and at most a day.")
    follower = _Follower(feed, every, known, find)
    while True:
        update = await follower.poll()
        yield update
        await _sleep_until(update.health.next_try)
        if _now() - update.health.next_try > _OVERSLEPT:
            # The network is often slow to return after a sleep, so start the back-off afresh.
            follower.failures = 0
            health = replace(update.health, status="retrying", message="Catching up after a pause.", next_try=_now())
            yield Update(None, health, update.over)


class _Follower:
    def __init__(self, feed: Feed, every: float, known: Match | None, find: Callable[[str], Match | None]) -> None:
        self.failures = 0
        self._feed, self._every, self._match = feed, every, known
        self._find = None if known else find  # until a reply has shown which match this is
        self._withdrawn: dict[str, Comment] = {}
        self._last_good: datetime | None = None
        self._over = False
        self._suspect_failures = 0
        self._shrank = self._left_behind = False

    async def poll(self) -> Update:
        try:
            snapshot = await self._feed.read()
            new = snapshot.record.match
            if self._find:
                self._match = stored_as(new, self._find)
            elif self._match and (finished := left_behind(self._match, snapshot)):
                if self._left_behind:
                    raise self._moved_on(self._match)
                self._left_behind = True  # its last lines may have come with the next match's first
                return await self._succeeded(Fetched(finished, over=True))
            await self._check_for_loss(new, snapshot.still, snapshot.cut)
        except FeedError as error:
            return self._failed(error)
        return await self._succeeded(snapshot)

    async def _check_for_loss(self, new: Match, still: bool, cut: bool) -> None:
        if not (old := self._match) or not old.comments:
            return
        is_file = old.id.startswith(FOLLOWED_FILE)
        if not new.comments:
            raise FeedError("The source has lost its commentary. What arrived before is kept.", answered=is_file)
        another = await asyncio.to_thread(is_another_match, old, new) if is_file else new.id != old.id
        # A stale cache or a file caught in mid-rewrite looks like this, so it is not believed at once.
        doubted, self._shrank = self._shrank, another or 2 * len(new.comments) < len(old.comments)
        if cut:
            raise FeedError(
                "The file has lost its last lines, perhaps in mid-save. They are kept for now.", answered=True
            )
        if another and doubted:
            raise self._moved_on(old)
        believed = doubted and (not is_file or still and not another and not is_cleared(old, new))
        if self._shrank and not believed:
            raise FeedError(
                "The source has dropped most of its commentary. What arrived before is kept.", answered=is_file
            )

    def _moved_on(self, old: Match) -> AnotherMatch:
        return AnotherMatch(
            f"{self._feed.address} now holds another match, so following has stopped. {old.home} v {old.away} is "
            "kept as it was. Follow it afresh, under its own teams, for the new match."
        )

    async def _succeeded(self, snapshot: Fetched) -> Update:
        old, new = self._match, snapshot.record.match
        if old:
            new = replace(await asyncio.to_thread(revise, old, new, tuple(self._withdrawn.values())), id=old.id)
            self._withdrawn |= {comment.id: comment for comment in old.comments}
            for comment in new.comments:
                self._withdrawn.pop(comment.id, None)
        unchanged = new == old and not self._find
        self._match, self._over, self._last_good = new, snapshot.over, _now()
        self.failures, self._shrank, self._find = 0, False, None
        status: Status = "finished" if snapshot.over else "live" if new.comments else "waiting"
        message = f"The source says the match was {new.called_off}." if new.called_off else _MESSAGES[status]
        if snapshot.warning:
            status, message = "retrying", snapshot.warning
        health = Health(status, message, self._last_good, self._after(self._every))
        return Update(None if unchanged else replace(snapshot.record, match=new), health, self._over)

    def _failed(self, error: FeedError) -> Update:
        self.failures += 1
        suspect = error.suspect_address and self._last_good is None
        self._suspect_failures = self._suspect_failures + 1 if suspect else 0
        pause = min(self._every, _FIRST_TRIES_PAUSE) if suspect else self._every
        backoff = min(pause * 2 ** min(self.failures - 1, 20), max(LONGEST_BACKOFF, self._every))
        if error.answered:
            self._last_good, backoff = self._last_good or _now(), self._every
        health = Health(
            status="retrying",
            message=str(error),
            last_good=self._last_good,
            next_try=self._after(max(backoff, error.retry_after)),
            failures=self.failures,
            suspect_failures=self._suspect_failures,
        )
        return Update(None, health, self._over)

    def _after(self, seconds: float) -> datetime:
        return _now() + timedelta(seconds=max(seconds, self._feed.shortest_pause()))


def _now() -> datetime:
    return datetime.now(UTC)


async def _sleep_until(moment: datetime) -> None:
    """Watches both clocks: the event loop's stops while a laptop sleeps, and the wall clock can be set back."""
    deadline = time.monotonic() + (moment - _now()).total_seconds()
    while (left := min((moment - _now()).total_seconds(), deadline - time.monotonic())) > 0:
        await asyncio.sleep(min(left, _CLOCK_CHECK_SECONDS))
