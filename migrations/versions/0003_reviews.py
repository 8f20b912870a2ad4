"""Reviews, what games show of ranks, background jobs, and which board a person is looking at."""

from alembic import op
from sqlalchemy import Column, DateTime, Integer, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("profiles", Column("names", Text, nullable=False, server_default="[]"))
    op.create_table(
        "focuses",
        *(Column(name, Text, primary_key=True) for name in ("chat", "person")),
        Column("body", Text, nullable=False),
    )
    op.create_table(
        "studies",
        Column("chat", Text, primary_key=True),
        Column("number", Integer, primary_key=True, autoincrement=False),
        *(Column(name, Text, nullable=False) for name in ("person", "body")),
    )
    op.create_table(
        "assessments",
        *(Column(name, Text, primary_key=True) for name in ("person", "digest")),
        Column("played", DateTime, nullable=False),
        Column("body", Text, nullable=False),
    )
    op.create_table(
        "jobs",
        Column("id", Text, primary_key=True),
        *(Column(name, Text, nullable=False) for name in ("chat", "person", "body")),
        Column("created", DateTime, nullable=False),
    )
