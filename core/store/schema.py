"""The tables as they are today.

A change here needs a revision, in `REVISIONS` and in `migrations/versions/`. Dataclasses are stored as JSON (the
editor's work in `works`, `versions` and `undo_steps`), so a new field needs a default, and a revision so that older
releases refuse the file. `tests/store/release-0.1.0.db` must always open whole; never regenerate it.
"""

import json
from datetime import UTC, datetime
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Boolean, Column, DateTime, Dialect, ForeignKey, Integer, MetaData, Table, Text, TypeDecorator

from core.clock import Minute
from core.errors import MatchdeskError
from core.match import Club, Comment, Match
from core.reference import GoldEvent
from core.report.article import Article
from core.store.records import Work

# Every migration, oldest first; listed so that a current file opens without Alembic.
REVISIONS = ("0001", "0002", "0003", "0004")

_adapter = cache(TypeAdapter)


class UnreadableValue(Exception):
    """A stored document no longer fits its type."""


class Document(TypeDecorator):
    """A typed value held as JSON."""

    impl = Text
    cache_ok = True

    def __init__(self, kind: Any) -> None:
        super().__init__()
        self.kind = kind

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        if value is None:
            return None
        # Not dump_json: it turns an infinite perplexity into null, which would not load again.
        plain = _adapter(self.kind).dump_python(value)
        _adapter(self.kind).validate_python(plain)  # never replace a readable value with an unreadable one
        return json.dumps(plain, separators=(",", ":"))

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        try:
            return None if value is None else _adapter(self.kind).validate_python(json.loads(value))
        except (ValueError, MatchdeskError) as error:
            raise UnreadableValue from error


class UtcTime(TypeDecorator):
    """SQLite keeps no time zone."""

    impl = DateTime
    cache_ok = True

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value else None


def _match_id(**options: Any) -> Column:
    return Column("match_id", Text, ForeignKey("matches.id", ondelete="CASCADE"), nullable=False, **options)


metadata = MetaData()

# A column named `*_search` holds the searchable words of its namesake, without case or accents.
matches = Table(
    "matches",
    metadata,
    Column("id", Text, primary_key=True),
    Column("details", Document(Match), nullable=False),  # all but the comments
    Column("details_search", Text, nullable=False),
    Column("official_events", Document(tuple[GoldEvent, ...])),
    Column("report", Text),  # the published one, for the inspector
    Column("feed_address", Text),
    Column("following", Boolean, nullable=False, default=False),
    Column("summary", Text, nullable=False, default=""),
    Column("updated_at", UtcTime, nullable=False),
)

comments = Table(
    "comments",
    metadata,
    _match_id(primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("id", Text, nullable=False, index=True),
    Column("minute", Document(Minute)),
    Column("text", Text, nullable=False),
    Column("text_search", Text, nullable=False),
)

# A match as it stood before a write took something from it. A key names a comment in `comments` or in a `lost`.
replacements = Table(
    "replacements",
    metadata,
    Column("id", Integer, primary_key=True),
    _match_id(index=True),
    Column("replaced_at", UtcTime, nullable=False),
    Column("details", Document(Match), nullable=False),
    Column("comment_keys", Document(tuple[str, ...]), nullable=False),
    Column("lost", Document(tuple[Comment, ...]), nullable=False),
)

works = Table(
    "works",
    metadata,
    _match_id(primary_key=True),
    Column("work", Document(Work), nullable=False),
    Column("work_search", Text, nullable=False),
    Column("stamp", Text, nullable=False),  # new at each save, so that one program notices another's
)

undo_steps = Table(
    "undo_steps",
    metadata,
    _match_id(primary_key=True),
    Column("id", Text, primary_key=True),
    Column("place", Integer, nullable=False),  # -1 is the next to undo, and 0 the next to redo
    Column("label", Text, nullable=False),
    Column("work", Document(Work), nullable=False),
)

articles = Table(
    "articles",
    metadata,
    _match_id(primary_key=True),
    Column("article", Document(Article), nullable=False),
    Column("article_search", Text, nullable=False),
    Column("piece_id", Text, nullable=False),
)

versions = Table(
    "versions",
    metadata,
    Column("id", Integer, primary_key=True),
    _match_id(index=True),
    Column("name", Text, nullable=False),
    Column("saved_at", UtcTime, nullable=False),
    Column("work", Document(Work), nullable=False),
    Column("article", Document(Article), nullable=False),
    sqlite_autoincrement=True,
)

wordpress_posts = Table(
    "wordpress_posts",
    metadata,
    _match_id(primary_key=True),
    Column("piece_id", Text, primary_key=True),
    Column("site", Text, primary_key=True),
    Column("post_id", Integer, nullable=False),
)

ratings = Table(
    "ratings",
    metadata,
    Column("id", Integer, primary_key=True),
    *(Column(name, Text, nullable=False) for name in ("rater", "match_id", "match_title", "system", "text")),
    *(Column(name, Integer, nullable=False) for name in ("informativeness", "redundancy", "fluency", "overall")),
    Column("rated_at", UtcTime, nullable=False),
)

clubs = Table(
    "clubs",
    metadata,
    Column("name", Text, primary_key=True),
    Column("club", Document(Club), nullable=False),
)

settings = Table(
    "settings",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Document(Any)),
)

model_outputs = Table(
    "model_outputs",
    metadata,
    Column("key", Text, primary_key=True),
    Column("output", Document(Any)),
)
