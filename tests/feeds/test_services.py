"""What ESPN and the Guardian really do."""

import asyncio
import time
from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from core.feeds import fixtures, open_feed
from core.readers.espn import read_espn
from core.readers.match_file import match_file_json, read_match_file
from tests.loopback import Reply, called_off, espn_event, espn_scoreboard, espn_summary, guardian_reply, scoreboard_path

LINES = [("1'", "First Half begins.")]


def read(server, reply):
    server.script("/m", reply)
    return asyncio.run(open_feed(server.url("/m")).read())


def test_espn_is_told_the_http_library_first(server):
    def espn(request):
        library, *product = request.headers["User-Agent"].split()
        return espn_summary(LINES) if library.startswith("python-httpx/") and product else Reply(status=403)

    assert read(server, espn).record.match.comments


@pytest.mark.parametrize(
    ("kickoff", "country", "day"),
    [
        ("2026-03-15T00:30Z", "Brazil", "2026-03-14"),
        ("2026-03-15T05:10Z", "Mexico", "2026-03-14"),
        ("2026-03-15T02:30Z", None, "2026-03-14"),
        ("2026-07-15T05:30Z", "USA", "2026-07-14"),
        ("2026-07-15T03:59Z", None, "2026-07-14"),
        ("2026-07-15T04:00Z", None, "2026-07-15"),
        ("2026-01-15T04:00Z", None, "2026-01-14"),
        ("2026-03-15T06:30Z", "Thailand", "2026-03-15"),
        ("2026-03-15T03:00Z", "South Korea", "2026-03-15"),
        ("2026-03-15T02:00Z", "Australia", "2026-03-15"),
        ("2026-03-15T11:30Z", "Italy", "2026-03-15"),
        ("2026-03-15T21:00Z", "Portugal", "2026-03-15"),
        ("2026-03-15T02:00Z", "New Zealand", "2026-03-15"),
    ],
)
def test_a_match_is_dated_as_at_the_ground(kickoff, country, day):
    reply = espn_summary(LINES, kickoff=kickoff) | {"gameInfo": {"venue": {"address": {"country": country}}}}
    assert read_espn(reply).match.date == day


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be changed")
@pytest.mark.parametrize(
    ("zone", "listed"), [("Europe/Madrid", "bcd"), ("Australia/Sydney", "abc"), ("America/Lima", "bde")]
)
def test_the_scoreboard_lists_the_users_day_and_what_is_still_live(server, monkeypatch, zone, listed):
    kickoffs = {"a": "14T15:00", "b": "14T22:30", "c": "15T02:00", "d": "15T20:00", "e": "16T01:00"}
    events = [
        espn_event(n, home=n, kickoff=f"2026-03-{at}Z", state="in" if n == "b" else "post")
        for n, at in kickoffs.items()
    ]

    def scoreboard(request):
        days = (datetime.fromisoformat(event["date"]).astimezone(ZoneInfo("America/New_York")) for event in events)
        return espn_scoreboard(
            *(e for e, day in zip(events, days, strict=True) if f"{day:%Y%m%d}" == request.query["dates"])
        )

    server.script(scoreboard_path(), scoreboard)
    with monkeypatch.context() as patch:
        patch.setenv("TZ", zone)
        time.tzset()
        found = asyncio.run(fixtures("eng.1", date(2026, 3, 15)))
    time.tzset()
    assert "".join(fixture.home for fixture in found) == listed


@pytest.mark.parametrize(
    ("word", "lines", "kind"),
    [
        ("Postponed", [], "postponed"),
        ("Canceled", [], "cancelled"),
        ("Abandoned", LINES, "abandoned"),
        ("Suspended", LINES, "abandoned"),
    ],
)
def test_a_match_that_is_called_off_says_so_and_a_match_file_keeps_it(server, word, lines, kind):
    snapshot = read(server, called_off(espn_summary(lines), word))
    assert (snapshot.over, snapshot.record.match.called_off) == (True, kind)
    assert read_match_file(match_file_json(snapshot.record.match)).match.called_off == kind


def test_a_postponed_fixture_has_no_score(server):
    (event := espn_event())["status"]["type"].update(state="post", completed=False, description="Postponed")
    server.script(scoreboard_path(), espn_scoreboard(event))
    (fixture,) = asyncio.run(fixtures("eng.1", datetime.fromisoformat(event["date"]).astimezone().date()))
    assert (fixture.score, fixture.status) == (None, "Postponed")


def test_a_guardian_blog_without_the_live_flag_has_ended(server):
    reply = guardian_reply([("a", "1 min: We are under way.")])
    assert not read(server, reply).over
    del reply["response"]["content"]["fields"]
    assert read(server, reply).over


def test_a_blog_that_is_retitled_keeps_its_teams(server):
    first, later = (guardian_reply([("a", "1 min: We are under way.")]) for _ in range(2))
    later["response"]["content"]["webTitle"] = "Cup shock – as it happened"
    server.script("/m", first, later)
    feed = open_feed(server.url("/m"))
    one, other = (asyncio.run(feed.read()).record.match for _ in range(2))
    assert (one.home, one.away) == (other.home, other.away)
