"""Bringing a database to the present schema. Imported only when needed, since Alembic is slow to load."""

import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from core.store.privacy import create_private, remove_credentials

MIGRATIONS = Path(__file__).parent / "migrations"


def back_up(path: Path, revision: str) -> None:
    """A private copy beside the file, without credentials. It gets its name only once it is whole."""
    partial = path.with_name(f"{path.name}.partial")
    partial.unlink(missing_ok=True)
    try:
        create_private(partial)
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(partial)) as copy:
            source.backup(copy)
            remove_credentials(copy.execute)
            copy.commit()
            copy.execute("VACUUM")
        partial.replace(path.with_name(f"{path.name}.{revision}-{datetime.now():%Y%m%d-%H%M%S}.backup"))
    finally:
        partial.unlink(missing_ok=True)


def migrate(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
