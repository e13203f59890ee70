"""A feed at an http(s) address. Its reply, not its host, says whether it is ESPN's or the Guardian's."""

import asyncio
from typing import Any

import httpx

from core.concealing import public_address
from core.errors import MatchdeskError
from core.feeds.feed import FeedError, Fetched
from core.feeds.fetching import fetch_json
from core.feeds.quota import Quota
from core.language import check_language
from core.limits import check_match
from core.readers.espn import read_espn, status_of
from core.readers.guardian import read_guardian


class WebFeed:
    def __init__(self, url: httpx.URL, quota: Quota | None = None, teams: tuple[str, str] | None = None) -> None:
        self.address = public_address(str(url))
        self._url = url
        self._quota = quota
        self._teams = teams

    async def read(self) -> Fetched:
        if self._quota:
            await self._quota.take(self.address)
        reply = await fetch_json(self._url)
        try:
            snapshot = await asyncio.to_thread(_understand, reply, self._teams)
            check_match(snapshot.record.match)
            check_language(snapshot.record.match)
            self._teams = snapshot.record.match.home, snapshot.record.match.away  # a blog is retitled as it goes
            return snapshot
        except MatchdeskError as error:
            raise FeedError(f"{self.address}: {error}", suspect_address=True) from None
        except (LookupError, TypeError, AttributeError, ValueError, OverflowError, RecursionError):
            message = f"{self.address} did not reply with an ESPN match or a Guardian live blog."
            raise FeedError(message, suspect_address=True) from None

    def shortest_pause(self) -> float:
        return self._quota.fair_pause() if self._quota else 0.0


def _understand(reply: Any, teams: tuple[str, str] | None) -> Fetched:
    if "header" in reply:
        record, status = read_espn(reply), status_of(reply["header"]["competitions"][0])
        return Fetched(
            record, status.get("state") == "post" or bool(status.get("completed") or record.match.called_off)
        )
    content = reply["response"]["content"] if "response" in reply else reply
    if not content.keys() & {"blocks", "webTitle"}:
        raise ValueError("not Guardian content")
    # The API sends this flag as a string, and leaves it out once the blog has ended.
    still_live = str((content.get("fields") or {}).get("liveBloggingNow")).lower()
    return Fetched(read_guardian(reply, *teams or ()), over=still_live != "true")
