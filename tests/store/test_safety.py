import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Engine, create_engine, event

from core.errors import MatchdeskError
from core.match import Comment
from core.store import database, schema, upgrade
from core.store.records import Work
from core.store.store import Store

from .sample import ARTICLE, MATCH, STORED, WORK, assert_whole


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


@contextmanager
def pragma(setting):
    """Makes SQLite itself raise what a full or read-only disk would."""

    def apply(connection, _record):
        connection.execute(f"PRAGMA {setting}")

    event.listen(Engine, "connect", apply)
    yield
    event.remove(Engine, "connect", apply)


def assert_refused_untouched(path, cause):
    before = path.read_bytes()
    with pytest.raises(MatchdeskError, match=f"{path.name}.*{cause}"):
        Store(path)
    assert path.read_bytes() == before


def test_the_migrations_make_the_schema(tmp_path):
    path = tmp_path / "new.db"
    Store(path).close()
    scripts = ScriptDirectory(str(upgrade.MIGRATIONS)).walk_revisions()
    assert tuple(script.revision for script in scripts)[::-1] == schema.REVISIONS
    assert sql(path, "PRAGMA journal_mode") == [("wal",)]
    engine = create_engine(f"sqlite:///{path}")
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
    engine.dispose()


def test_a_newer_database_is_refused_even_while_open(path):
    with Store(path) as store:
        sql(path, "UPDATE alembic_version SET version_num = '9999'")
        with pytest.raises(MatchdeskError, match="newer version"):
            store.save_match(MATCH)
    assert_refused_untouched(path, "newer version")


def test_another_programs_database_is_refused(tmp_path):
    sql(tmp_path / "notes.db", "CREATE TABLE notes (text)")
    assert_refused_untouched(tmp_path / "notes.db", "not made by Matchdesk")


@pytest.mark.parametrize(
    "damage", [lambda b: b"notes" * 99, lambda b: b[: len(b) // 2], lambda b: b[:8192] + b"\xff" * (len(b) - 8192)]
)
def test_a_damaged_database_is_refused(path, damage):
    path.write_bytes(damage(path.read_bytes()))
    assert_refused_untouched(path, "damaged")


def test_unreadable_work_is_not_overwritten(store, path):
    sql(path, "UPDATE works SET work = '{\"edits\": 3'")
    with pytest.raises(MatchdeskError, match="damaged record"):
        store.load(MATCH.id)
    with pytest.raises(MatchdeskError):
        store.save_work(MATCH.id, Work())
    assert sql(path, "SELECT work FROM works") == [('{"edits": 3',)]


def test_a_place_that_cannot_hold_a_database_is_refused(path):
    for unusable in (path.parent, path / "inside.db"):
        with pytest.raises(MatchdeskError, match="cannot be"):
            Store(unusable)


@pytest.mark.parametrize(("setting", "cause"), [("max_page_count = 1", "full"), ("query_only = ON", "read-only")])
def test_a_full_or_read_only_database_can_still_be_read(path, setting, cause):
    Store(path).close()
    with pragma(setting), Store(path) as store:
        with pytest.raises(MatchdeskError, match=cause):
            store.save_match(replace(MATCH, home="Other", comments=(Comment("a", None, "long " * 50_000),)))
        assert_whole(store)


def test_a_locked_database_can_be_read_and_is_written_once_free(path, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    with Store(path) as store, closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(MatchdeskError, match="locked"):
            store.set_summary(MATCH.id, "2-0")
        assert store.load(MATCH.id) == STORED
        other.rollback()
        store.set_summary(MATCH.id, "2-0")
        assert store.load(MATCH.id).summary == "2-0"


def test_one_copy_does_not_overwrite_the_work_of_another(store, path):
    store.load(MATCH.id)
    with Store(path) as other:
        other.load(MATCH.id)
        other.save_work(MATCH.id, Work())
    with pytest.raises(MatchdeskError, match="Another copy"):
        store.save_work(MATCH.id, WORK)
    store.save_version(MATCH.id, "Mine", WORK, ARTICLE)
    assert store.load(MATCH.id).work == Work()
    store.save_work(MATCH.id, WORK)
    assert store.load(MATCH.id).work == WORK


def test_several_copies_can_create_one_database_at_once(tmp_path):
    def add(number):
        with Store(tmp_path / "new.db") as store:
            store.save_match(replace(MATCH, id=str(number)))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(4)))
    assert sql(tmp_path / "new.db", "SELECT count(*) FROM matches") == [(4,)]


def plan_migration(folder, monkeypatch, last_line):
    """A later revision that rebuilds the table on which the others hang."""
    scripts = shutil.copytree(upgrade.MIGRATIONS, folder / "migrations")
    (scripts / "versions" / "later.py").write_text(
        f"from alembic import op\nrevision, down_revision = 'later', '{schema.REVISIONS[-1]}'\ndef upgrade():\n"
        "    with op.batch_alter_table('matches', recreate='always'): pass\n"
        f"    op.execute('CREATE TABLE later (id)')\n    {last_line}\n"
    )
    monkeypatch.setattr(upgrade, "MIGRATIONS", scripts)
    monkeypatch.setattr(schema, "REVISIONS", (*schema.REVISIONS, "later"))


def test_a_migration_makes_a_backup_and_keeps_everything(path, monkeypatch):
    before = sql(path, "SELECT * FROM alembic_version, works")
    plan_migration(path.parent, monkeypatch, "pass")
    with Store(path) as store:
        assert_whole(store)
    (backup,) = path.parent.glob("*.backup")
    assert sql(backup, "SELECT * FROM alembic_version, works") == before
    assert sql(path, "SELECT * FROM alembic_version") == [("later",)]


def test_a_failed_migration_changes_nothing(path, monkeypatch):
    plan_migration(path.parent, monkeypatch, "op.execute('DROP TABLE absent')")
    assert_refused_untouched(path, "could not be used")


def test_a_migration_that_cannot_make_its_backup_does_not_start(path, monkeypatch):
    plan_migration(path.parent, monkeypatch, "pass")
    path.with_name(f"{path.name}.partial").mkdir()
    assert_refused_untouched(path, "cannot be written to its folder")


def test_a_commit_reaches_the_disk_itself(path):
    with closing(database.Database(path)) as opened, opened.writing() as connection:
        assert [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("fullfsync", "synchronous")] == [
            1,
            2,
        ]
