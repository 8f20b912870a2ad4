"""Profiles, games, chats and the inbox."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, DateTime, Float, Integer, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "profiles",
        Column("id", Text, primary_key=True),
        *(Column(name, Text) for name in ("language", "level")),
        *(Column(name, Text, nullable=False) for name in ("rules", "auto_level")),
        *(Column(name, Integer, nullable=False) for name in ("size", "auto_streak")),
        Column("confirm", Boolean, nullable=False),
    )
    op.create_table(
        "games",
        Column("chat", Text, primary_key=True),
        Column("number", Integer, primary_key=True, autoincrement=False),
        *(Column(name, Integer, nullable=False) for name in ("size", "handicap", "revision")),
        *(Column(name, Text, nullable=False) for name in ("rules", "moves", "phase", "table_state")),
        *(Column(name, Text) for name in ("black_id", "black_name", "white_id", "white_name", "level", "result")),
        *(Column(name, DateTime, nullable=False) for name in ("started", "touched")),
        Column("komi", Float, nullable=False),
        Column("auto", Boolean, nullable=False),
    )
    op.create_table("chats", Column("id", Text, primary_key=True), Column("current_game", Integer, nullable=False))
    op.create_table(
        "inbox",
        Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
        Column("key", Text, nullable=False, unique=True),
        Column("received", DateTime, nullable=False),
        *(Column(name, Text) for name in ("message", "replies")),
    )
    op.create_index("inbox_received", "inbox", ["received"])
