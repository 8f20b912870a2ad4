"""Puzzle records, and the daily problem."""

from alembic import op
from sqlalchemy import Column, DateTime, Text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table("practices", Column("person", Text, primary_key=True), Column("body", Text, nullable=False))
    op.create_table("posts", Column("chat", Text, primary_key=True), Column("body", Text, nullable=False))
    op.create_table(
        "subscriptions",
        Column("chat", Text, primary_key=True),
        *(Column(name, Text, nullable=False) for name in ("person", "body")),
        Column("due", DateTime),
    )
    op.create_index("subscriptions_due", "subscriptions", ["due"])
