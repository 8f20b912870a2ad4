"""The lines that the browser and the Mini App show."""

from alembic import op
from sqlalchemy import Column, DateTime, Integer, Text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "transcripts",
        *(Column(name, Text, primary_key=True) for name in ("chat", "id")),
        Column("place", Integer, nullable=False),
        Column("written", DateTime, nullable=False),
        Column("body", Text, nullable=False),
    )
    op.create_index("transcripts_written", "transcripts", ["written"])
