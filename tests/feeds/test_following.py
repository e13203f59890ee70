import asyncio
from contextlib import aclosing
from datetime import UTC, datetime, timedelta

import pytest

from core.errors import MatchdeskError
from core.feeds import fetching, follow, following, open_feed
from core.readers.espn import read_espn
from tests.loopback import Loopback, Reply, espn_summary, guardian_reply

START = ("1'", "First Half begins.")
FOUL = ("9'", "Foul by Inés Roca (Sporting Verano).")
GOAL = ("31'", "Goal! Aldwick Rovers 1, Sporting Verano 0. Ada Quill (Aldwick Rovers) header.")
CORRECTED = ("32'", GOAL[1].replace("Ada Quill", "Bea Marsh"))


def updates(address, count, every=0.001, known=None):
    async def collect():
        async with aclosing(follow(open_feed(address), every, known)) as stream:
            return [await anext(stream) for _ in range(count)]

    return asyncio.run(collect())


def play(server, *replies, **options):
    server.script("/match", *replies)
    return updates(server.url("/match"), len(replies), **options)


def ids(update):
    return [comment.id for comment in update.record.match.comments]


def pause(update):
    return (update.health.next_try - datetime.now(UTC)).total_seconds()


def test_a_match_from_before_kick_off_to_after_the_whistle(server):
    live = espn_summary([START, GOAL])
    seen = play(server, espn_summary([], state="pre"), live, live, espn_summary([START, FOUL, CORRECTED], state="post"))
    assert [update.health.status for update in seen] == ["waiting", "live", "live", "finished"]
    assert [update.over for update in seen] == [False, False, False, True]
    assert seen[2].record is None
    assert ids(seen[3])[::2] == ids(seen[1])


def test_a_guardian_blog_is_told_by_its_content_and_says_when_it_is_over(server):
    first, last = play(
        server,
        guardian_reply([("a", "31 min: Quill scores!")]),
        guardian_reply([("a", "32 min: It came off Marsh last, and it is her goal.")], live=False),
    )
    assert (first.over, last.over) == (False, True)
    assert ids(first) == ids(last)


@pytest.mark.parametrize(
    ("trouble", "said"),
    [
        (Reply(status=403), "refused"),
        (Reply(status=404), "Nothing was found"),
        (Reply(status=429, headers={"Retry-After": "soon"}), "fewer requests"),
        (Reply(status=503), "having trouble"),
        (Reply(espn_summary([START]), cut=True), "cut short"),
        (b'{"header": {"id', "cut short"),
        (b"", "empty"),
        (b"<html>Sign in to the wifi</html>", "match data"),
        (b" " * 6000, "too large"),
        ({"header": None}, "ESPN match"),
        (espn_summary([]), "lost its commentary"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_trouble_is_reported_and_nothing_is_lost(server, monkeypatch, trouble, said):
    monkeypatch.setattr(fetching, "MAX_FEED_REPLY_BYTES", 5000)
    first, failed, caught_up = play(server, espn_summary([START]), trouble, espn_summary([START, GOAL]))
    assert (failed.record, failed.health.status, failed.health.wrong_address) == (None, "retrying", False)
    assert said in failed.health.message
    assert failed.health.last_good == first.health.last_good < caught_up.health.last_good
    assert (len(ids(caught_up)), caught_up.health.failures) == (2, 0)


def test_a_silent_server_times_out(server, monkeypatch):
    monkeypatch.setattr(fetching, "TIMEOUT_SECONDS", 0.05)
    (update,) = play(server, Reply(delay=30))
    assert "in time" in update.health.message


@pytest.mark.parametrize(
    "headers",
    [{"Retry-After": "120"}, {"Date": "Sat, 14 Mar 2026 15:00:00 GMT", "Retry-After": "Sat, 14 Mar 2026 15:02:00 GMT"}],
)
def test_retry_after_is_obeyed(server, headers):
    (update,) = play(server, Reply(status=429, headers=headers))
    assert 110 < pause(update) <= 120


def test_the_pause_doubles_up_to_a_limit(server, monkeypatch):
    monkeypatch.setattr(following, "_sleep_until", lambda moment: asyncio.sleep(0))
    seen = play(server, *[Reply(status=500)] * 4, espn_summary([START]), every=15)
    assert [pause(update) for update in seen] == pytest.approx([15, 30, 60, 60, 15], abs=7)
    assert not any(update.health.wrong_address for update in seen)


@pytest.mark.parametrize(
    "reply", [Reply(status=404), b"<html>", [1, 2], Reply(status=302, headers={"Location": "/match"})]
)
def test_a_wrong_address_is_marked(server, reply):
    assert [update.health.wrong_address for update in play(server, *[reply] * 3)] == [False, False, True]


def test_nothing_listening_is_a_wrong_address():
    with Loopback() as closed:
        address = closed.url("/match")
    assert updates(address, 3)[-1].health.wrong_address


def test_an_address_that_has_worked_is_never_called_wrong(server):
    assert not play(server, espn_summary([START]), *[Reply(status=404)] * 3)[-1].health.wrong_address


def test_ids_carry_on_after_a_restart(server):
    known = read_espn(espn_summary([START, GOAL])).match
    same, revised = play(server, espn_summary([START, GOAL]), espn_summary([START, CORRECTED]), known=known)
    assert same.record is None
    assert ids(revised) == [comment.id for comment in known.comments]


def test_a_line_that_goes_and_comes_back_regains_its_id(server):
    seen = play(server, *(espn_summary([START, *rest]) for rest in ([GOAL], [CORRECTED], [], [CORRECTED])))
    assert ids(seen[3]) == ids(seen[0])


def test_a_much_shorter_reply_is_believed_only_when_repeated(server):
    _, doubted, believed = play(server, espn_summary([START, FOUL, GOAL]), *[espn_summary([START])] * 2)
    assert (doubted.record, len(ids(believed))) == (None, 1)


def test_waking_from_sleep_fetches_at_once(server, monkeypatch):
    monkeypatch.setattr(following, "_CLOCK_CHECK_SECONDS", 0.01)
    server.script("/match", espn_summary([START]), espn_summary([START, GOAL]))

    async def sleep_and_wake():
        async with aclosing(follow(open_feed(server.url("/match")), 600)) as stream, asyncio.timeout(30):
            await anext(stream)
            waiting = asyncio.ensure_future(anext(stream))
            await asyncio.sleep(0.03)
            monkeypatch.setattr(following, "_now", lambda: datetime.now(UTC) + timedelta(hours=1))
            return await waiting, await anext(stream)

    woke, caught_up = asyncio.run(sleep_and_wake())
    assert "Catching up" in woke.health.message
    assert len(ids(caught_up)) == 2


@pytest.mark.parametrize("every", [0, -1, float("nan"), float("inf")])
def test_a_senseless_interval_is_refused(server, every):
    with pytest.raises(MatchdeskError, match="time between checks"):
        play(server, b"", every=every)
