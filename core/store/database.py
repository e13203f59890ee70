"""The SQLite file: opening it safely, transactions, and plain words for what can go wrong."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import pydantic.fields  # noqa: F401  (Qt's import hook breaks a pydantic that is half loaded when Qt arrives)
from platformdirs import user_data_path
from sqlalchemy import URL, Connection, Table, create_engine, event
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import DBAPIError

from core.errors import MatchdeskError
from core.store import schema
from core.store.privacy import create_private, make_private

BUSY_SECONDS = 10.0

_DAMAGED = "is damaged or is not a database. Move it aside to start afresh, or put a backup in its place"
_LOCKED = "is locked by another program. Close that program and try again"
_CAUSES = {
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_FULL: "cannot grow because the disk is full. Free some space and try again",
    sqlite3.SQLITE_READONLY: "is read-only, or its folder is",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that it is a file and that you may write to its folder",
    sqlite3.SQLITE_IOERR: "could not be read or written. The disk may be full or disconnected",
}
# Checking these at every start would take longer with every match. Damage there shows when it is read.
_BULKY_TABLES = {"undo_steps", "comments", "replacements", "model_outputs"}


def database_path() -> Path:
    named = os.environ.get("MATCHDESK_DB")
    return Path(named).expanduser() if named else user_data_path("matchdesk", appauthor=False) / "matchdesk.db"


def put(connection: Connection, table: Table, *rows: dict[str, Any]) -> None:
    """Insert rows. Where one exists, only the given columns change."""
    if rows:
        statement = insert(table)
        changes = {name: statement.excluded[name] for name in rows[0] if not table.c[name].primary_key}
        connection.execute(statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes), rows)


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # the driver would leave schema changes outside the transaction
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")  # what is shown as saved outlives a power cut
    connection.execute("PRAGMA fullfsync = ON")  # on macOS, a plain sync stops at the drive's cache


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self._damaged = False
        self._engine = create_engine(
            URL.create("sqlite", database=str(self.path)), connect_args={"timeout": BUSY_SECONDS}, hide_parameters=True
        )
        event.listen(self._engine, "connect", _configure)
        try:
            self._open()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent view, whatever another program writes meanwhile."""
        with self._explained(), self._engine.begin() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction. It takes the write lock first, because SQLite waits for a lock only then."""
        if self._damaged:
            raise self._refusal(_DAMAGED)
        with self._explained(), self._engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            self._revision(connection)  # a newer Matchdesk may have upgraded the file since it was opened
            yield connection

    def check(self) -> None:
        with self.reading() as connection:
            self._check_tables(connection, self._tables(connection))

    def _open(self) -> None:
        with self._explained():
            create_private(self.path)
        with self.reading() as connection:
            revision = self._revision(connection)
            make_private(self.path)  # only now is it known to be Matchdesk's
            if revision == schema.REVISIONS[-1]:
                self._check_tables(connection, set(schema.metadata.tables) - _BULKY_TABLES)
                return
        self.check()
        self._upgrade()

    def _upgrade(self) -> None:
        from filelock import FileLock

        from core.store.upgrade import back_up, migrate

        # Two programs that switch a new file to WAL at once fail instead of waiting, hence the lock file.
        with self._explained(), FileLock(f"{self.path}.lock", timeout=6 * BUSY_SECONDS), self._engine.begin() as link:
            link.exec_driver_sql("PRAGMA journal_mode = WAL")
            link.exec_driver_sql("PRAGMA foreign_keys = OFF")  # or rebuilding a table would delete its children
            link.exec_driver_sql("BEGIN IMMEDIATE")
            revision = self._revision(link)
            if revision != schema.REVISIONS[-1]:
                if revision:
                    back_up(self.path, revision)
                migrate(link)
        if revision:
            # Free pages may hold addresses that were replaced long ago. A full disk is no reason not to open.
            with suppress(DBAPIError), self._engine.connect() as link:
                link.exec_driver_sql("VACUUM")
                link.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        self._engine.dispose()  # the next connection has foreign keys on again

    def _tables(self, connection: Connection) -> set[str]:
        return set(connection.exec_driver_sql("SELECT name FROM sqlite_master WHERE type = 'table'").scalars())

    def _revision(self, connection: Connection) -> str | None:
        """None for an empty file. A file that this version must not touch is refused."""
        tables = self._tables(connection)
        if not tables:
            return None
        if not {"alembic_version", "matches"} <= tables:
            raise self._refusal("was not made by Matchdesk")
        revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        if revision is None:
            raise self._refusal(_DAMAGED)
        if revision not in schema.REVISIONS:
            raise self._refusal("comes from a newer version of Matchdesk. Update Matchdesk to use it")
        return revision

    def _check_tables(self, connection: Connection, tables: Iterable[str]) -> None:
        quote = connection.dialect.identifier_preparer.quote_identifier
        for table in tables:
            if connection.exec_driver_sql(f"PRAGMA quick_check({quote(table)})").scalar() != "ok":
                self._damaged = True
                raise self._refusal(_DAMAGED)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error) as error:
            original = getattr(error, "orig", error)
            primary_code = getattr(original, "sqlite_errorcode", 0) & 0xFF
            cause = _CAUSES.get(primary_code, f"could not be used: {original}")
            self._damaged |= cause == _DAMAGED
            raise self._refusal(cause) from error
        except schema.UnreadableValue as error:
            raise self._refusal("holds a damaged record that cannot be read") from error
        except UnicodeEncodeError as error:
            raise self._refusal("cannot hold text that is not valid Unicode") from error
        except TimeoutError as error:
            raise self._refusal(_LOCKED) from error
        except OSError as error:
            raise self._refusal(f"cannot be written to its folder: {error.strerror}") from error

    def _refusal(self, cause: str) -> MatchdeskError:
        return MatchdeskError(f"The database {self.path} {cause}. Nothing in it was changed.")
