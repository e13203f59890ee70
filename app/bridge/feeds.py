"""Follows the feeds of open matches."""

import asyncio
import time
from contextlib import aclosing, suppress
from datetime import UTC, datetime

from app.bridge.open_match import OpenMatch
from app.bridge.storage import Storage
from app.bridge.tasks import Tasks
from core.concealing import HIDDEN, conceal
from core.errors import MatchdeskError
from core.feeds import GUARDIAN_TERMS, Feed, Quota, follow, is_guardian, is_web_address, open_feed
from core.store.secrets import GUARDIAN_KEY, feed_address, get_secret, set_secret

WEB_SECONDS, FILE_SECONDS = 20.0, 1.0
LINGER_SECONDS = 900.0  # lines still arrive after full time


class Feeds:
    def __init__(self, storage: Storage, tasks: Tasks) -> None:
        self._storage, self._tasks = storage, tasks
        self._calls: dict[str, int] = {}  # the quota asks on the window's thread, so the count is kept at hand
        self.quota = Quota(lambda day: self._calls.get(day, 0), self._count)
        self.guardian_key = ""  # as typed in this run, for a computer with no keyring
        self._whole_addresses: dict[str, str] = {}  # likewise, by match id
        self._following: dict[str, asyncio.Task[None]] = {}

    async def open(self, address: str, teams: tuple[str, str] | None = None) -> Feed:
        conceal(self.guardian_key)
        today = datetime.now(UTC).date().isoformat()
        with suppress(MatchdeskError):
            stored = await self._storage.run(lambda store: store.setting(f"guardian_calls:{today}", 0))
            self._calls[today] = max(stored, self._calls.get(today, 0))
        try:
            return open_feed(address, guardian_key=self.guardian_key, quota=self.quota, teams=teams)
        except MatchdeskError:  # the keyring may ask to be unlocked, so it is left alone until a key is missed
            key = await asyncio.to_thread(get_secret, GUARDIAN_KEY) if is_web_address(address) else None
            return open_feed(address, guardian_key=key, quota=self.quota, teams=teams)

    def start(self, match: OpenMatch, feed: Feed | None = None) -> None:
        """Without a feed, the match's stored address is followed again."""
        self._cancel(match)
        match.set_feed(feed.address if feed else match.feed_address, True)
        self._following[match.id] = match.tasks.start(self._follow(match, feed))

    def stop(self, match: OpenMatch) -> None:
        self._cancel(match)
        if match.following:
            match.set_feed(match.feed_address, False)

    async def remember(self, match: OpenMatch, address: str) -> None:
        """The store is given an address without its credentials. The whole of it goes to the keyring."""
        if HIDDEN in (match.feed_address or ""):
            self._whole_addresses[match.id] = address
            with suppress(MatchdeskError):  # without a keyring it is asked for again after a restart
                await asyncio.to_thread(set_secret, feed_address(match.id), address)

    async def forget(self, match_id: str, stored_address: str | None) -> None:
        if HIDDEN in (stored_address or ""):
            await asyncio.to_thread(set_secret, feed_address(match_id), "")

    async def _address(self, match: OpenMatch) -> str:
        address = match.feed_address or ""
        if is_guardian(address) and not await self._storage.run(lambda s: s.setting("guardian_permission", False)):
            raise MatchdeskError(f"{GUARDIAN_TERMS} If you have it, follow {address} again and say so.")
        if HIDDEN not in address:
            return address
        if whole := self._whole_addresses.get(match.id) or await asyncio.to_thread(get_secret, feed_address(match.id)):
            return whole
        raise MatchdeskError(f"Keys are not stored. To go on with {address}, follow it again by its whole address.")

    def _count(self, day: str, calls: int) -> None:
        self._calls[day] = calls
        self._tasks.start(self._storage.run(lambda store: store.set_setting(f"guardian_calls:{day}", calls)))

    def _cancel(self, match: OpenMatch) -> None:
        if task := self._following.pop(match.id, None):
            task.cancel()

    async def _follow(self, match: OpenMatch, feed: Feed | None) -> None:
        try:
            feed = feed or await self.open(await self._address(match), (match.match.home, match.match.away))
            every = WEB_SECONDS if is_web_address(feed.address) else FILE_SECONDS
            last_in_play = time.monotonic()
            async with aclosing(follow(feed, every, match.match)) as updates:
                async for update in updates:
                    match.health = update.health
                    if update.record:
                        match.receive(update.record)
                    match.status_changed.emit()
                    if not update.over:
                        last_in_play = time.monotonic()
                    elif time.monotonic() - last_in_play > LINGER_SECONDS:
                        break
        except Exception:
            match.set_feed(match.feed_address, False)
            raise
        match.set_feed(match.feed_address, False)
