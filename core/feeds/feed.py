"""What every kind of feed offers."""

from dataclasses import dataclass
from typing import Protocol

from core.errors import MatchdeskError
from core.reference import Record


class FeedError(MatchdeskError):
    """One read failed. The next may not."""

    def __init__(
        self, message: str, *, suspect_address: bool = False, retry_after: float = 0.0, answered: bool = False
    ) -> None:
        super().__init__(message)
        self.suspect_address = suspect_address  # a wrong address or key would fail in just this way
        self.retry_after = retry_after  # seconds
        self.answered = answered  # the source works, so there is no call to slow down or give up


@dataclass(frozen=True)
class Fetched:
    """The whole match, as the source has it now."""

    record: Record
    over: bool = False
    earlier: tuple[Record, ...] = ()  # the matches that a file holds before this one
    warning: str = ""  # what is being kept out of `record`, and why
    still: bool = False  # a file has not been written to for a while
    cut: bool = False  # a file has only just lost its end, as it does while it is being saved


class Feed(Protocol):
    address: str  # holds no key or password: safe to show, to store, and to give to `open_feed` again

    async def read(self) -> Fetched:
        """Raises FeedError."""

    def shortest_pause(self) -> float:
        """Seconds that the source needs between reads, whatever the caller would like."""
