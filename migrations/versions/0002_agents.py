"""Traces, token budgets, releases of prompts, the companion's memory, and the coaching preferences."""

from alembic import op
from sqlalchemy import Boolean, Column, Date, DateTime, Integer, Text, false, true

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("profiles", Column("commentary", Boolean, nullable=False, server_default=true()))
    op.add_column("profiles", Column("teaching", Boolean, nullable=False, server_default=false()))
    op.create_table(
        "traces",
        Column("id", Text, primary_key=True),
        *(Column(name, Text, nullable=False) for name in ("chat", "person", "steps")),
        Column("created", DateTime, nullable=False),
        Column("flagged", Boolean, nullable=False),
    )
    op.create_index("traces_created", "traces", ["created"])
    op.create_table(
        "tokens",
        Column("day", Date, primary_key=True),
        Column("person", Text, primary_key=True),
        Column("spent", Integer, nullable=False),
    )
    op.create_table(
        "releases",
        Column("id", Integer, primary_key=True),
        *(Column(name, Text, nullable=False) for name in ("environment", "agent", "shares")),
    )
    op.create_table(
        "memories",
        *(Column(name, Text, primary_key=True) for name in ("chat", "person")),
        Column("memory", Text, nullable=False),
    )
