"""Jobs to be killed that write to the store. `kill_jobs` says what a job and its check are."""

import asyncio
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from operator import methodcaller
from pathlib import Path
from unittest.mock import patch

from app.bridge.autosave import Autosave
from app.bridge.storage import Storage
from app.bridge.tasks import Tasks
from core.copy.document import HEADLINE, Copy, Passage
from core.copy.pieces import Piece
from core.match import Match, make_comments
from core.report.article import Article, Sentence
from core.store import schema
from core.store.records import Work
from core.store.store import Store

_DATABASE = "matchdesk.db"
_MATCH = Match("match", "Aldwick", "Verano", make_comments((None, f"Throw-in number {n}.") for n in range(200)))
_LATER_REVISION = """
from alembic import op
revision, down_revision = "later", "{}"
def upgrade():
    for table in ("matches", "comments", "works"):
        with op.batch_alter_table(table, recreate="always"):
            pass
"""


def _autosave(folder: Path) -> Autosave:
    """The window's own way of saving: it shows "Saved" when this has been flushed."""
    os.environ["MATCHDESK_DB"] = str(folder / _DATABASE)
    return Autosave(Storage(), Tasks(sys.exit), lambda: None)


async def _saved(autosave: Autosave) -> None:
    if not await autosave.flush():
        sys.exit(autosave.problem)


def _line(step: int) -> str:
    return f"Quill takes throw-in number {step}."


def following(folder: Path, done: Callable[[], None]) -> None:
    from core.feeds import follow, open_feed

    def append(step: int) -> None:
        with (folder / "feed.txt").open("a", encoding="utf-8") as file:
            print(f"{1 + step // 20}' {_line(step)}", file=file)

    async def run() -> None:
        autosave = _autosave(folder)
        append(0)
        async for update in follow(open_feed(str(folder / "feed.txt"), teams=(_MATCH.home, _MATCH.away)), 0.001):
            if not update.record:
                sys.exit(update.health.message)
            autosave.save("match", methodcaller("save_match", update.record.match))
            await _saved(autosave)
            done()
            append(len(update.record.match.comments))

    asyncio.run(run())


def check_following(folder: Path, last: int) -> bool:
    with Store(folder / _DATABASE) as store:
        store.check()
        texts = [comment.text for comment in store.load(store.search()[0].id).match.comments]
    return len(texts) > last and texts == [_line(step) for step in range(len(texts))]


def _draft(step: int) -> tuple[Work, Article]:
    sentence = Sentence("own:1", f"Draft {step} runs over many pages. " * 500, "edited")
    copy = Copy((Passage(HEADLINE, f"Draft {step}"), Passage(sentence.id, sentence.text)))
    return Work(pieces=(Piece(copy=copy),)), Article(f"Draft {step}", (sentence,))


def editing(folder: Path, done: Callable[[], None]) -> None:
    async def run() -> None:
        autosave = _autosave(folder)
        autosave.save("match", methodcaller("save_match", _MATCH))
        for step in count():
            work, article = _draft(step)
            autosave.save("work", methodcaller("save_work", _MATCH.id, work))
            autosave.save("article", methodcaller("save_article", _MATCH.id, article))
            autosave.save("version", methodcaller("save_version", _MATCH.id, str(step), work, article))
            await _saved(autosave)
            done()

    asyncio.run(run())


def check_editing(folder: Path, last: int) -> bool:
    with Store(folder / _DATABASE) as store:
        store.check()
        stored, versions = store.load(_MATCH.id), store.versions(_MATCH.id)[::-1]
    works, articles = zip(_draft(last), _draft(last + 1), strict=True)
    named = [(version.work, version.article) for version in versions[: last + 1]] == [*map(_draft, range(last + 1))]
    return named and stored.match == _MATCH and stored.work in works and stored.article in articles


@contextmanager
def _later_release(folder: Path) -> Iterator[None]:
    """One whose migration rebuilds the tables that matter most."""
    from core.store import upgrade

    scripts = shutil.copytree(upgrade.MIGRATIONS, folder / "migrations", dirs_exist_ok=True)
    (scripts / "versions" / "later.py").write_text(_LATER_REVISION.format(schema.REVISIONS[-1]), encoding="utf-8")
    with patch.object(upgrade, "MIGRATIONS", scripts), patch.object(schema, "REVISIONS", (*schema.REVISIONS, "later")):
        yield


def migrating(folder: Path, done: Callable[[], None]) -> None:
    with Store(folder / _DATABASE) as store:
        store.save_match(_MATCH)
        store.save_work(_MATCH.id, _draft(0)[0])
    with _later_release(folder):
        for step in count():
            Store(shutil.copyfile(folder / _DATABASE, folder / "copy").rename(folder / f"{step}.db")).close()
            done()


def check_migrating(folder: Path, last: int) -> bool:
    """The later release opens each database, and this one opens each backup."""
    databases = [folder / f"{last}.db", *folder.glob(f"{last + 1}.db")]
    with _later_release(folder):
        whole = all(map(_holds_the_draft, databases))
    backups = [list(folder.glob(f"{path.name}.*.backup")) for path in databases]
    return whole and all(copies and all(map(_holds_the_draft, copies)) for copies in backups)


def _holds_the_draft(path: Path) -> bool:
    with Store(path) as store:
        store.check()
        stored = store.load(_MATCH.id)
    return (stored.match, stored.work) == (_MATCH, _draft(0)[0])
