"""The schema. A change here needs a revision in `migrations/versions`."""

from sqlalchemy import BigInteger, Boolean, Column, DateTime, Float, Index, Integer, MetaData, Table, Text

metadata = MetaData()

profiles = Table(
    "profiles",
    metadata,
    Column("id", Text, primary_key=True),
    Column("language", Text),
    Column("confirm", Boolean, nullable=False),
    Column("size", Integer, nullable=False),
    Column("rules", Text, nullable=False),
    Column("level", Text),
    Column("auto_level", Text, nullable=False),
    Column("auto_streak", Integer, nullable=False),
)

games = Table(
    "games",
    metadata,
    Column("chat", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("size", Integer, nullable=False),
    Column("rules", Text, nullable=False),
    Column("handicap", Integer, nullable=False),
    Column("komi", Float, nullable=False),
    Column("black_id", Text),
    Column("black_name", Text),
    Column("white_id", Text),
    Column("white_name", Text),
    Column("level", Text),
    Column("auto", Boolean, nullable=False),
    Column("moves", Text, nullable=False),  # GTP points with spaces between
    Column("phase", Text, nullable=False),
    Column("result", Text),  # as in SGF
    Column("table_state", Text, nullable=False),  # JSON of `bot.game.Table`
    Column("revision", Integer, nullable=False),
    Column("started", DateTime, nullable=False),  # all times are UTC
    Column("touched", DateTime, nullable=False),
)

chats = Table(
    "chats",
    metadata,
    Column("id", Text, primary_key=True),
    Column("current_game", Integer, nullable=False),
)

# A row starts with a message, gains its replies when it is handled, and loses both when they are delivered.
# The bare key stays for a while, so that a message delivered twice is known.
inbox = Table(
    "inbox",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("key", Text, nullable=False, unique=True),
    Column("received", DateTime, nullable=False),
    Column("message", Text),
    Column("replies", Text),
    Index("inbox_received", "received"),
)
