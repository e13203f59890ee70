"""The first schema."""

from typing import Any

from alembic import op
from sqlalchemy import Boolean, Column, DateTime, ForeignKey, Integer, Text

revision = "0001"
down_revision = None


def _match_id(**options: Any) -> Column:
    return Column("match_id", Text, ForeignKey("matches.id", ondelete="CASCADE"), nullable=False, **options)


def upgrade() -> None:
    op.create_table(
        "matches",
        Column("id", Text, primary_key=True),
        Column("details", Text, nullable=False),
        Column("details_search", Text, nullable=False),
        Column("official_events", Text),
        Column("report", Text),
        Column("feed_address", Text),
        Column("following", Boolean, nullable=False),
        Column("summary", Text, nullable=False),
        Column("updated_at", DateTime, nullable=False),
    )
    op.create_table(
        "comments",
        _match_id(primary_key=True),
        Column("position", Integer, primary_key=True),
        Column("id", Text, nullable=False),
        Column("minute", Text),
        Column("text", Text, nullable=False),
        Column("text_search", Text, nullable=False),
    )
    op.create_table(
        "works",
        _match_id(primary_key=True),
        Column("work", Text, nullable=False),
        Column("work_search", Text, nullable=False),
        Column("stamp", Text, nullable=False),
    )
    op.create_table(
        "articles",
        _match_id(primary_key=True),
        Column("article", Text, nullable=False),
        Column("article_search", Text, nullable=False),
    )
    op.create_table(
        "versions",
        Column("id", Integer, primary_key=True),
        _match_id(index=True),
        Column("name", Text, nullable=False),
        Column("saved_at", DateTime, nullable=False),
        Column("work", Text, nullable=False),
        Column("article", Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "wordpress_posts",
        _match_id(primary_key=True),
        Column("site", Text, primary_key=True),
        Column("post_id", Integer, nullable=False),
    )
    op.create_table(
        "ratings",
        Column("id", Integer, primary_key=True),
        *(Column(name, Text, nullable=False) for name in ("rater", "match_id", "match_title", "system", "text")),
        *(Column(name, Integer, nullable=False) for name in ("informativeness", "redundancy", "fluency", "overall")),
        Column("rated_at", DateTime, nullable=False),
    )
    op.create_table("settings", Column("key", Text, primary_key=True), Column("value", Text))
    op.create_table("model_outputs", Column("key", Text, primary_key=True), Column("output", Text))
