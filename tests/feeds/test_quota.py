import asyncio
import time
from collections import Counter

import httpx
import pytest

from core.feeds import Quota, quota
from core.feeds.feed import FeedError
from core.feeds.web import WebFeed
from tests.loopback import guardian_reply


@pytest.fixture
def counts(monkeypatch):
    monkeypatch.setattr(quota, "SECONDS_BETWEEN_CALLS", 0.05)
    monkeypatch.setattr(quota, "_today", lambda: "2026-03-14")
    monkeypatch.setattr(quota, "_seconds_to_midnight", lambda: 30000)
    return Counter()


def stored(counts):
    return Quota(counts.__getitem__, counts.__setitem__)


def test_blogs_take_turns_and_share_the_day_s_calls(counts):
    shared = stored(counts)
    alone = shared.fair_pause()

    async def three_at_once():
        await asyncio.gather(*map(shared.take, "abc"))

    started = time.monotonic()
    asyncio.run(three_at_once())
    assert time.monotonic() - started >= 0.1
    assert counts == {"2026-03-14": 3}
    assert shared.fair_pause() == pytest.approx(3 * alone, rel=0.01)


def test_the_limit_holds_across_a_restart_until_the_next_day(server, counts, monkeypatch):
    server.script("/blog", guardian_reply([("a", "1 min: Off we go.")]))
    counts["2026-03-14"] = 499

    def read_after_restart():
        return asyncio.run(WebFeed(httpx.URL(server.url("/blog")), stored(counts)).read())

    read_after_restart()
    with pytest.raises(FeedError, match="used up") as raised:
        read_after_restart()
    assert (len(server.requests), raised.value.retry_after) == (1, 30000)
    monkeypatch.setattr(quota, "_today", lambda: "2026-03-15")
    read_after_restart()
    assert counts == {"2026-03-14": 500, "2026-03-15": 1}
