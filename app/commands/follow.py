"""`follow`."""

import sys
import time
from typing import TYPE_CHECKING, Annotated

import typer

from app.commands.common import AsJson, Away, Home, Rewriter, RewriterModel, open_newsroom, print_json, say, state_text
from core.errors import MatchdeskError
from core.tracking.state import state_json

if TYPE_CHECKING:
    from app.newsroom import Newsroom
    from core.desk import Desk
    from core.feeds import Feed

_HOPELESS_FAILURES = 10  # in a row, without one good reply ever


def follow(
    address: Annotated[str, typer.Argument(help="An ESPN or Guardian address, or a text file that keeps growing.")],
    every: Annotated[float, typer.Option(help="Seconds between checks.")] = 20,
    linger: Annotated[float, typer.Option(min=0, help="Seconds to go on after full time, for late changes.")] = 120,
    as_json: AsJson = False,
    home: Home = None,
    away: Away = None,
    rewriter: Rewriter = "",
    rewriter_model: RewriterModel = "",
    guardian_permission: Annotated[
        bool, typer.Option("--guardian-permission", help="Say that you have the Guardian's permission to follow it.")
    ] = False,
) -> None:
    """Follow a live match until full time, printing the state whenever it changes."""
    import asyncio

    from core.feeds import GUARDIAN_TERMS, Quota, is_guardian, open_feed
    from core.store.secrets import GUARDIAN_KEY, get_secret

    with open_newsroom(rewriter, rewriter_model) as newsroom:
        store = newsroom.store
        quota = Quota(
            lambda day: store.setting(f"guardian_calls:{day}", 0),
            lambda day, calls: store.set_setting(f"guardian_calls:{day}", calls),
        )
        teams = (home, away) if home and away else None
        guardian = is_guardian(address)
        feed = open_feed(address, guardian_key=get_secret(GUARDIAN_KEY) if guardian else None, quota=quota, teams=teams)
        if guardian and not store.setting("guardian_permission"):
            if not guardian_permission:
                if not sys.stdin.isatty():  # a script has nobody to ask
                    raise MatchdeskError(f"{GUARDIAN_TERMS} If you have it, pass --guardian-permission.")
                typer.confirm(f"{GUARDIAN_TERMS}\nDo you have that permission?", abort=True, err=True)
            store.set_setting("guardian_permission", True)
        with asyncio.Runner() as runner:  # its `run` would hold Ctrl+C back until the models had finished
            runner.get_loop().run_until_complete(_watch(newsroom, feed, every, linger, as_json))


async def _watch(newsroom: "Newsroom", feed: "Feed", every: float, linger: float, as_json: bool) -> None:
    from core import feeds
    from core.clubs.using import with_clubs
    from core.desk import Desk

    desk: Desk | None = None
    noted: set[str] = set()
    shown: object = None
    trouble, ended_at = "", None

    def show_if_changed() -> None:
        nonlocal shown
        if desk and (summary := (state_text(desk.state()), as_json and desk.state().plays)) != shown:
            shown = summary
            _show(desk, as_json)

    newsroom.waiting = lambda _left: show_if_changed()  # a goal is not held back for the large model's opinion
    async for update in feeds.follow(feed, every, find=newsroom.store.match):
        health = update.health
        if health.wrong_address:
            raise MatchdeskError(health.message)
        if health.last_good is None and health.failures >= _HOPELESS_FAILURES:
            raise MatchdeskError(f"Gave up after {health.failures} tries. {health.message}")
        if health.status == "retrying" and not health.suspect_failures and health.message != trouble:
            say(health.message, err=True)
        trouble = health.message
        if update.record:
            match = update.record.match
            for note in update.record.notes:
                if (kind := note.partition(":")[0]) not in noted:  # its examples change as the match goes on
                    noted.add(kind)
                    say(note, err=True)
            newsroom.store.save_match(match, update.record.reference.events)
            match = with_clubs(match, newsroom.store.clubs())
            desk = desk or Desk(match)
            desk.update(match)
            newsroom.finish(desk, tracker_only=True)
            show_if_changed()
        # ESPN says when a match is over. Until it does, "full time" may be followed by extra time.
        over = update.over or bool(desk and desk.state().finished and not desk.match.id.startswith("espn:"))
        ended_at = (ended_at or time.monotonic()) if over else None
        if desk and ended_at and time.monotonic() - ended_at >= linger:
            if as_json:  # comment indexes may have moved since the last change of state
                _show(desk, as_json)
            return


def _show(desk: "Desk", as_json: bool) -> None:
    if as_json:
        print_json(state_json(desk.state(), desk.match))
    else:
        say(state_text(desk.state()) + "\n")
