"""Two processes type, follow and open files at random. Everything that was ever stored must stay within reach."""

import asyncio
import multiprocessing
import os
import random
from concurrent.futures import ProcessPoolExecutor
from contextlib import aclosing, suppress
from dataclasses import replace
from itertools import count

import pytest

from core.clock import Minute
from core.feeds import AnotherMatch, follow, open_feed
from core.feeds.continuity import later_copy
from core.match import Comment, Match
from core.readers.files import read_file
from core.store.store import Store
from tests.loopback import AWAY, HOME, Loopback, espn_summary

TYPED = Match("typed:1", HOME, AWAY, ())
WORDS = "the ball is played wide and then back to keeper who clears long for a corner throw foul near box".split()
_shown = {}  # in each process: the typed match as its window has it


def retype(path, added, removed):
    """Returns the id of the comment that was deleted, if any."""
    base = _shown.get(path, TYPED)
    gone = base.comments[removed % len(base.comments)].id if removed is not None and base.comments else None
    comments = (*(comment for comment in base.comments if comment.id != gone), added)
    with Store(path) as store:
        _shown[path] = store.save_match(replace(base, comments=comments), base=base)
    return gone


def restart_following(path, address):
    async def run():
        async with aclosing(follow(open_feed(address, teams=(HOME, AWAY)), 0.001, find=store.match)) as updates:
            for _ in range(2):
                if record := (await anext(updates)).record:
                    store.save_match(record.match)

    with Store(path) as store, suppress(AnotherMatch):
        asyncio.run(run())


def open_file(path, file):
    match = read_file(file, HOME, AWAY)[0].match
    with Store(path) as store:
        stored = store.recognise(match)
        store.save_match(later_copy(stored, match) if stored else match)


@pytest.fixture(scope="module")
def processes():
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context) as one, ProcessPoolExecutor(1, context) as two:
        yield one, two


@pytest.mark.parametrize("seed", range(3))
def test_nothing_stored_is_ever_out_of_reach(processes, tmp_path, seed):
    dice, numbers = random.Random(seed), count()
    path, file = tmp_path / "shared.db", tmp_path / "live.txt"
    sources, typed, seen = {"web": [], "file": []}, set(), set()

    def line():
        return f"{' '.join(dice.sample(WORDS, 9)).capitalize()} {next(numbers)}."

    def changed(lines):
        grown, at = [*lines, line(), line(), line()], dice.randrange(len(lines) + 1)
        edited, afresh = [*lines[:at], line(), *lines[at + 1 :]], [line() for _ in range(4)]
        return dice.choice([grown, grown, grown, edited, lines[:at], lines[::-1], [], afresh])

    with Loopback() as server, Store(path) as store:
        for _ in range(25):
            if (source := dice.choice(["typing", "web", "file"])) == "typing":
                added = [Comment(f"c{next(numbers)}", Minute(dice.randrange(90)), line()) for _ in processes]
                jobs = [(retype, comment, dice.choice([None, None, dice.randrange(99)])) for comment in added]
                typed |= {comment.id for comment in added}
            else:
                sources[source] = changed(sources[source])
                server.script("/m", espn_summary([(f"{n}'", text) for n, text in enumerate(sources["web"], 1)]))
                file.write_text("".join(f"{n}' {text}\n" for n, text in enumerate(sources["file"], 1)))
                os.utime(file, (1e9, 1e9))
                following = (restart_following, server.url("/m") if source == "web" else str(file))
                jobs = [following, (open_file, file) if sources["file"] else following]
                dice.shuffle(jobs)
            running = [one.submit(job, path, *given) for one, (job, *given) in zip(processes, jobs, strict=True)]
            typed -= {job.result() for job in running}

            present = {entry.id: store.match(entry.id) for entry in store.search()}
            assert {comment.id for comment in present.get(TYPED.id, TYPED).comments} == typed
            seen |= {match for match in present.values() if match.comments}
            for was in seen:
                assert present[was.id].comments or was.id == TYPED.id
                kept = [present[was.id], *(earlier.match for earlier in store.earlier_commentary(was.id))]
                assert any(tuple(c for c in match.comments if c in was.comments) == was.comments for match in kept)
    assert len(seen) > 10
