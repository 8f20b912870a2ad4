"""An inbox that several processes can share, their pace of sending, and indexes for finding one person's rows."""

import hashlib
import json

from alembic import op
from sqlalchemy import Column, Float, Integer, Text, text

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    for column in (Column("chat", Text), Column("person", Text), Column("holder", Integer)):
        op.add_column("inbox", column)
    op.add_column("inbox", Column("crashes", Integer, nullable=False, server_default="0"))
    connection = op.get_bind()
    for number, body in connection.execute(text("SELECT id, message FROM inbox WHERE message IS NOT NULL")).all():
        message = json.loads(body)
        connection.execute(
            text("UPDATE inbox SET chat = :chat, person = :person WHERE id = :id"),
            {"chat": message["chat"], "person": message["sender"]["id"], "id": number},
        )
    if keys := connection.execute(text("SELECT id, key FROM inbox")).all():
        digests = [{"id": number, "key": hashlib.sha256(key.encode()).hexdigest()[:24]} for number, key in keys]
        connection.execute(text("UPDATE inbox SET key = :key WHERE id = :id"), digests)
    waiting = text("chat IS NOT NULL")
    op.create_index("inbox_waiting", "inbox", ["chat", "id"], sqlite_where=waiting, postgresql_where=waiting)
    op.create_table("paces", Column("channel", Text, primary_key=True), Column("booked", Float, nullable=False))
    for side in ("black", "white"):
        op.create_index(f"games_{side}", "games", [f"{side}_id"])
    for table in ("traces", "memories", "focuses", "studies", "jobs", "subscriptions"):
        op.create_index(f"{table}_person", table, ["person"])
