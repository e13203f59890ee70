import asyncio
import logging
from datetime import UTC, date, datetime

import pytest

from core.errors import MatchdeskError
from core.feeds import Quota, fixtures, open_feed
from tests.loopback import (
    AWAY,
    BLOG,
    HOME,
    Loopback,
    Reply,
    espn_event,
    espn_path,
    espn_scoreboard,
    espn_summary,
    guardian_path,
    guardian_reply,
    scoreboard_path,
)

KEY = "s3cret-key"
SUMMARY = espn_summary([("1'", "First Half begins.")])
BLOG_REPLY = guardian_reply([("a", "1 min: Aldwick get us going.")])


def read(feed):
    return asyncio.run(feed.read())


@pytest.mark.parametrize(
    ("address", "league"),
    [
        ("https://www.espn.com/soccer/match/_/gameId/1001/verano-aldwick", "all"),
        (" www.espn.co.uk/football/commentary?gameId=1001 ", "all"),
        ("https://site.api.espn.com/apis/site/v2/sports/soccer/eng.1/summary?event=1001", "eng.1"),
    ],
)
def test_espn_addresses(server, address, league):
    server.script(espn_path(league), SUMMARY)
    feed = open_feed(address, guardian_key=KEY)
    assert feed.address == server.url(espn_path(league))
    assert read(feed).record.match.id == "espn:1001"
    assert server.requests[0].headers["User-Agent"].startswith("python-httpx/")
    assert server.requests[0].query == {"event": "1001"}


@pytest.mark.parametrize(
    ("address", "key"),
    [
        (f"https://www.theguardian.com/{BLOG}?page=with:block-1#block-1", KEY),
        (f"https://content.guardianapis.com/{BLOG}?api-key={KEY}", None),
    ],
)
def test_guardian_addresses_use_the_key_without_showing_it(server, caplog, address, key):
    caplog.set_level(logging.DEBUG)
    server.script(guardian_path(), BLOG_REPLY)
    feed = open_feed(address, guardian_key=key)
    assert feed.address.startswith(server.url(guardian_path()))
    assert read(feed).record.match.home == HOME
    assert read(open_feed(feed.address, guardian_key=KEY)).record.match.away == AWAY
    assert [request.query["api-key"] for request in server.requests] == [KEY, KEY]
    assert BLOG in caplog.text
    assert KEY not in caplog.text + feed.address + repr(feed)


def test_another_host_gets_only_a_key_typed_for_it(server):
    with Loopback() as other:
        other.script("/blog", BLOG_REPLY)
        read(open_feed(other.url("/blog"), guardian_key=KEY))
        typed = open_feed(other.url("/blog?api-key=typed"), guardian_key=KEY)
        read(typed)
        assert [request.query for request in other.requests] == [{}, {"api-key": "typed"}]
        assert typed.address == other.url("/blog")


def test_the_key_does_not_follow_a_redirect_to_another_host(server):
    with Loopback() as other:
        other.script("/moved", BLOG_REPLY)
        server.script(guardian_path(), Reply(status=302, headers={"Location": other.url(f"/moved?api-key={KEY}")}))
        read(open_feed(server.url(guardian_path()), guardian_key=KEY))
        assert other.requests[0].query == {}


@pytest.mark.parametrize("reply", [Reply(status=401), Reply(status=403), Reply(status=404), b"<html>", {"a": 1}])
def test_failures_do_not_show_the_key(server, reply):
    server.script(guardian_path(), reply)
    with pytest.raises(MatchdeskError) as raised:
        read(open_feed(server.url(guardian_path()), guardian_key=KEY))
    assert KEY not in str(raised.value)


def test_only_the_guardian_s_own_api_is_metered(server, monkeypatch):
    quota = Quota(lambda day: 0, lambda day, calls: None)
    address = f"https://www.theguardian.com/{BLOG}"
    assert open_feed(address, guardian_key=KEY, quota=quota).shortest_pause() == 0
    monkeypatch.delenv("MATCHDESK_GUARDIAN_URL")
    assert open_feed(address, guardian_key=KEY, quota=quota).shortest_pause() > 0  # opening fetches nothing


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("", "Give a web address"),
        ("http://", "not a valid"),
        (f"http://127.0.0.1:port/?api-key={KEY}", "not a valid"),
        ("http://127.0.0.1:99999/", "not a valid"),
        (f"127.0.0.1/blog?api-key={KEY}", "Give a web address"),
        ("ftp://127.0.0.1/match", "must start with http"),
        ("https://www.espn.com/soccer/", "names no match"),
        ("https://www.theguardian.com/", "names no live blog"),
        (f"https://www.theguardian.com/{BLOG}", "API key"),
        ("notes.txt", "name both teams"),
    ],
)
def test_unusable_addresses(server, address, cause):
    with pytest.raises(MatchdeskError, match=cause) as raised:
        open_feed(address)
    assert KEY not in str(raised.value)


def test_a_fixture_can_be_followed(server):
    late = espn_event("1002", home="Eastmere", state="pre", kickoff="2026-03-14T17:30Z")
    server.script(scoreboard_path(), espn_scoreboard(late, espn_event(score=(2, 1))))
    server.script(espn_path(), SUMMARY)
    first, second = asyncio.run(fixtures("eng.1", date(2026, 3, 14)))
    assert (first.home, first.stage, first.status, first.score) == (HOME, "live", "67'", (2, 1))
    assert (second.stage, second.score, second.kickoff) == ("upcoming", None, datetime(2026, 3, 14, 17, 30, tzinfo=UTC))
    assert read(open_feed(first.address)).record.match.home == HOME


def test_a_reply_that_is_no_scoreboard(server):
    server.script(scoreboard_path(), {"events": [{}]})
    with pytest.raises(MatchdeskError, match="Premier League is not a scoreboard"):
        asyncio.run(fixtures("eng.1", date(2026, 3, 14)))
