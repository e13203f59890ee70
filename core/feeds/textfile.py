"""A text file that another program appends to."""

import asyncio
import time
from dataclasses import replace
from pathlib import Path

from core.errors import MatchdeskError
from core.feeds.continuity import FOLLOWED_FILE
from core.feeds.feed import FeedError, Fetched
from core.limits import MAX_FEED_REPLY_BYTES, check_limit
from core.match import Match, text_key
from core.readers.decoding import decode
from core.readers.files import read_text
from core.readers.next_match import openings
from core.readers.notes import examples
from core.reference import Record

SETTLE_SECONDS = 5.0  # after which the writer is taken to have finished


def _lacks_its_end(old: list[str], new: list[str]) -> bool:
    """A save writes from the top, so lines that were changed above an intact end are edits."""
    if not old or not new:
        return bool(old)
    if new.count(old[-1]) >= old.count(old[-1]):
        return False
    is_shorter = len(new) < len(old) and 2 * len(set(new) & set(old)) > len(set(new))
    return is_shorter or any(line.startswith(new[-1]) for line in old)


class FileFeed:
    """Opens and reads the whole file every time, since it may have been rewritten or replaced."""

    def __init__(self, path: Path, home: str, away: str) -> None:
        self.address = str(path)
        self._path = path
        # A club may write every match to the same file. `stored_as` tells two matches of the same teams apart.
        self._empty = Match(FOLLOWED_FILE + text_key(ascii((self.address, home, away))), home, away, ())
        self._believed: list[str] = []
        self._open_line = b""  # the unterminated last line that was waited for already
        self._latest, self._latest_since = "", 0.0

    async def read(self) -> Fetched:
        return await asyncio.to_thread(self._snapshot)

    def shortest_pause(self) -> float:
        return 0.0

    def _snapshot(self) -> Fetched:
        try:
            data, still = self._finished_lines()
            text = decode(data)
        except OSError as error:
            raise FeedError(f"{self.address}: cannot be read ({error.strerror}).", suspect_address=True) from None
        except MatchdeskError as error:
            raise FeedError(f"{self.address}: {error}", suspect_address=True) from None
        return replace(self._parsed(text), still=still, cut=self._is_cut(text, still))

    def _is_cut(self, text: str, still: bool) -> bool:
        """Until it is read alike again and has settled. The file's own time may come from another computer's clock."""
        is_stable = text == self._latest and (still or time.monotonic() - self._latest_since >= SETTLE_SECONDS)
        if text != self._latest:
            self._latest, self._latest_since = text, time.monotonic()
        lines = list(filter(None, map(str.strip, text.splitlines())))
        if not is_stable and _lacks_its_end(self._believed, lines):
            return True
        self._believed = lines or self._believed
        return False

    def _parsed(self, text: str) -> Fetched:
        if not text.strip("\ufeff \t\r\n"):
            return Fetched(Record(self._empty))
        try:
            *earlier, last = map(self._own, read_text(text, self.address, self._empty.home, self._empty.away))
        except MatchdeskError as error:
            raise FeedError(str(error)) from None
        comments = last.match.comments
        doubted = next((one for one in openings([(c.minute, c.text) for c in comments]) if not one.certain), None)
        if not doubted:
            return Fetched(last, earlier=tuple(earlier))
        warning = (
            f"The lines from {examples([comments[doubted.index].text])} on may open another match, so they are held "
            "back. If they belong to this one, move them to their place in the file."
        )
        kept = replace(last, match=replace(last.match, comments=comments[: doubted.index]))
        return Fetched(kept, earlier=tuple(earlier), warning=warning)

    def _own(self, record: Record) -> Record:
        return replace(record, match=replace(record.match, id=self._empty.id))

    def _finished_lines(self) -> tuple[bytes, bool]:
        """With whether the file is still."""
        if not self._path.is_file():  # a named pipe would block for ever
            raise MatchdeskError("there is no such file.")
        with self._path.open("rb") as file:
            data = file.read(MAX_FEED_REPLY_BYTES + 1)
        check_limit(len(data), MAX_FEED_REPLY_BYTES, "bytes for a followed file")
        # Cut before decoding: the writer may be halfway through a character. A UTF-16 line break has a second byte.
        end = data.rfind(b"\n") + 1
        end += end % 2 if data[end : end + 1] == b"\0" else 0
        if still := abs(time.time() - self._path.stat().st_mtime) >= SETTLE_SECONDS:
            self._open_line = data[end:]
        return data if data[end:] == self._open_line else data[:end], still
