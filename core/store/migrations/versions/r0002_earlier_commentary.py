"""Replaced commentary is kept, a changed file is found by its comments, and addresses lose their credentials."""

from alembic import op
from sqlalchemy import Column, DateTime, ForeignKey, Integer, Text

from core.store.privacy import remove_credentials

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "replacements",
        Column("id", Integer, primary_key=True),
        Column("match_id", Text, ForeignKey("matches.id", ondelete="CASCADE"), nullable=False, index=True),
        Column("replaced_at", DateTime, nullable=False),
        Column("details", Text, nullable=False),
        Column("comment_keys", Text, nullable=False),
        Column("lost", Text, nullable=False),
    )
    op.create_index("ix_comments_id", "comments", ["id"])
    remove_credentials(op.get_bind().exec_driver_sql)
