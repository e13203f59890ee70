"""Clubs are kept from match to match."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table("clubs", Column("name", Text, primary_key=True), Column("club", Text, nullable=False))
