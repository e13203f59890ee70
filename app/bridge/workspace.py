"""All the open matches, and what they share."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from operator import methodcaller

from PySide6.QtCore import QObject, Signal

from app.bridge.feeds import Feeds
from app.bridge.house import House
from app.bridge.large_model import LargeModel
from app.bridge.model_server import ModelsFactory
from app.bridge.open_match import OpenMatch, is_typed
from app.bridge.scheduler import Scheduler
from app.bridge.snapshot import Share, Snapshot
from app.bridge.storage import Preferences, Storage
from app.bridge.tasks import Tasks, Worker
from core.errors import MatchdeskError
from core.feeds import Feed
from core.feeds.continuity import has_changed, later_copy, stored_as
from core.match import Match
from core.reference import Record
from core.store.records import StoredMatch, Work


class Workspace(QObject):
    opened = Signal(object)
    closed = Signal(object)
    switched = Signal()  # another match is in view, or none
    redrawn = Signal()  # the snapshot in view has changed
    status_changed = Signal()  # of any match
    failed = Signal(str)

    def __init__(self, models: ModelsFactory) -> None:
        super().__init__()
        self.tasks = Tasks(self.failed.emit)
        self.storage = Storage()
        self.preferences = Preferences(self.storage, self.tasks)
        self.house = House(self.storage, self)
        self.scheduler = Scheduler(models, self.storage, self.preferences, self.tasks)
        self.house.changed.connect(self.scheduler.refresh_all)
        self.large = LargeModel(self.scheduler, self.preferences, self.tasks)
        self.feeds = Feeds(self.storage, self.tasks)
        self.matches: list[OpenMatch] = []
        self.current: OpenMatch | None = None
        self._desks = Worker("desks")

    @property
    def snapshot(self) -> Snapshot | None:
        return self.current.snapshot if self.current else None

    async def restore(self) -> None:
        """Reopen what was open last time, and go on following."""
        in_view = self.preferences["match_in_view"]
        for match_id in self.preferences["open_matches"]:
            try:
                if stored := await self.storage.run(methodcaller("find", match_id)):
                    self._open(stored)
            except MatchdeskError as error:
                self.failed.emit(str(error))
        if match := self.find(in_view):
            self.view(match)

    def find(self, match_id: str) -> OpenMatch | None:
        return next((match for match in self.matches if match.id == match_id), None)

    async def recognise(self, match: Match) -> Match | None:
        """The stored match that a file holds. What was typed here belongs to no file."""
        with suppress(MatchdeskError):
            if not is_typed(match.id) and (stored := await self.storage.run(lambda store: store.recognise(match))):
                return None if is_typed(stored.id) else stored
        return None

    async def add(self, record: Record) -> OpenMatch:
        """A file that has changed since it was last opened brings that match up to date."""
        if not (stored := await self.recognise(record.match)):
            return await self._add(record)
        opened = await self.reopen(stored.id)
        if has_changed(stored, record.match):
            opened.receive(replace(record, match=later_copy(stored, record.match)))
        return opened

    async def _add(self, record: Record) -> OpenMatch:
        """A match that the store cannot take opens all the same, and is saved when it can be."""
        match, events, report = record.match, record.reference.events, record.reference.report
        if self.find(match.id):  # loading it again would pass for having seen another window's work
            return await self.reopen(match.id)
        try:
            return self._open(await self.storage.run(lambda store: store.add_match(match, events, report)))
        except MatchdeskError:
            opened = self._open(StoredMatch(match, Work(), None, events, None, False, "", report))
            opened.set_match(opened.match)
            return opened

    async def reopen(self, match_id: str) -> OpenMatch:
        if match := self.find(match_id):
            self.view(match)
            return match
        return self._open(await self.storage.run(lambda store: store.load(match_id)))

    async def gather(self, match_ids: Sequence[str]) -> None:
        """Open a round-up's matches, behind the one in view."""
        for match_id in match_ids:
            if not self.find(match_id) and (stored := await self.storage.run(methodcaller("find", match_id))):
                self._open(stored, show=False)

    async def follow(self, feed: Feed) -> OpenMatch:
        """Raises if the first read fails, so that a wrong address is put right at once."""
        record = (await feed.read()).record
        with suppress(MatchdeskError):
            stored = await self.storage.run(lambda store: stored_as(record.match, store.match))
            record = replace(record, match=replace(record.match, id=stored.id))
        match = await self._add(record)
        self.feeds.start(match, feed)
        return match

    def view(self, match: OpenMatch | None) -> None:
        if match is not self.current:
            self.current = match
            self.scheduler.in_view = match.analysis if match else None
            self.preferences["match_in_view"] = match.id if match else ""
            self.switched.emit()
            self.redrawn.emit()
            self.status_changed.emit()

    async def close(self, match: OpenMatch) -> None:
        if match not in self.matches:
            return
        place = self.matches.index(match)
        self.matches.remove(match)
        self.scheduler.analyses.remove(match.analysis)
        self.scheduler.wake()  # the large model may have been waiting for this match
        self.preferences["open_matches"] = [other.id for other in self.matches]
        self.closed.emit(match)
        if match is self.current:
            self.view(self.matches[max(0, place - 1)] if self.matches else None)
        self._refresh_round_ups()
        self.feeds.stop(match)
        match.play(False)
        await match.autosave.flush()
        await match.tasks.stop()
        match.analysis.close()
        match.deleteLater()  # its parent would keep it until the window closed

    async def delete(self, match_id: str) -> None:
        if match := self.find(match_id):
            await self.close(match)
        stored = await self.storage.run(lambda store: store.search())
        await self.storage.run(lambda store: store.delete_match(match_id))
        await self.feeds.forget(match_id, next((e.feed_address for e in stored if e.id == match_id), None))

    async def shut_down(self) -> None:
        for match in self.matches:
            match.play(False)
            await match.tasks.stop()
            await match.autosave.flush()
        await asyncio.sleep(0)  # lets the last preferences join the store's queue
        await self.storage.drain()
        await self.tasks.stop()
        for match in self.matches:  # the scheduler may have woken one meanwhile
            await match.tasks.stop()
        await self.storage.close()
        self._desks.close()

    def _open(self, stored: StoredMatch, show: bool = True) -> OpenMatch:
        if not (match := self.find(stored.match.id)):
            match = OpenMatch(stored, self.scheduler, self.storage, self.house, self._desks, Tasks(self.failed.emit))
            match.share_of = self._share_of
            self.matches.append(match)
            self.scheduler.analyses.append(match.analysis)
            self.preferences["open_matches"] = [other.id for other in self.matches]
            match.redrawn.connect(self._pass_on_snapshot)
            match.status_changed.connect(self.status_changed)
            self.opened.emit(match)
            match.analysis.refresh()
            if stored.following:
                self.feeds.start(match)
        if show:
            self.view(match)
        return match

    def _share_of(self, match_id: str) -> Share | None:
        match = self.find(match_id)
        return match.snapshot.share if match and match.snapshot else None

    def _refresh_round_ups(self) -> None:
        for match in self.matches:
            if match.snapshot and (others := match.snapshot.piece.round_up):
                shares = tuple(filter(None, map(self._share_of, others)))
                if shares != match.snapshot.inputs.others:
                    match.analysis.refresh()

    def _pass_on_snapshot(self) -> None:
        self._refresh_round_ups()
        if self.sender() is self.current:
            self.redrawn.emit()
        self.status_changed.emit()
