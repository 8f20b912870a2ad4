"""The schema. A change here needs a revision in `migrations/versions`."""

from sqlalchemy import BigInteger, Boolean, Column, Date, DateTime, Float, Index, Integer, MetaData, Table, Text, text

metadata = MetaData()
_WAITING = text("chat IS NOT NULL")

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
    Column("commentary", Boolean, nullable=False),
    Column("teaching", Boolean, nullable=False),
    Column("names", Text, nullable=False),  # JSON list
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
    Index("games_black", "black_id"),
    Index("games_white", "white_id"),
)

chats = Table(
    "chats",
    metadata,
    Column("id", Text, primary_key=True),
    Column("current_game", Integer, nullable=False),
)

# A row starts with a message, gains its replies when it is handled, and loses both, its chat and its person when
# they are delivered. The key stays for a while, so that a message delivered twice is known. It is a digest, so that
# it names nobody.
inbox = Table(
    "inbox",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("key", Text, nullable=False, unique=True),
    Column("received", DateTime, nullable=False),
    Column("message", Text),
    Column("replies", Text),
    Column("chat", Text),
    Column("person", Text),
    Column("holder", Integer),  # the number of the process that is working on it
    Column("crashes", Integer, nullable=False, server_default="0"),
    Index("inbox_received", "received"),
    Index("inbox_waiting", "chat", "id", sqlite_where=_WAITING, postgresql_where=_WAITING),
)

# The time, in seconds since 1970, up to which a channel's rate of sending is spent. See `bot.peers.pace`.
paces = Table("paces", metadata, Column("channel", Text, primary_key=True), Column("booked", Float, nullable=False))

traces = Table(
    "traces",
    metadata,
    Column("id", Text, primary_key=True),
    Column("chat", Text, nullable=False),
    Column("person", Text, nullable=False),
    Column("created", DateTime, nullable=False),
    Column("flagged", Boolean, nullable=False),
    Column("steps", Text, nullable=False),  # JSON list of `agents.runtime.traces.Step`
    Index("traces_created", "created"),
    Index("traces_person", "person"),
)

tokens = Table(
    "tokens",
    metadata,
    Column("day", Date, primary_key=True),
    Column("person", Text, primary_key=True),
    Column("spent", Integer, nullable=False),
)

# A log: an agent's last row is in force, and rolling back deletes it.
releases = Table(
    "releases",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("environment", Text, nullable=False),
    Column("agent", Text, nullable=False),
    Column("shares", Text, nullable=False),  # JSON: percent of people by version
)

memories = Table(
    "memories",
    metadata,
    Column("chat", Text, primary_key=True),
    Column("person", Text, primary_key=True),
    Column("memory", Text, nullable=False),  # JSON of `agents.runtime.memory.Memory`
    Index("memories_person", "person"),
)

# In the tables below, `body` is the JSON of the type in `bot.kept` that `bot.store.kept` pairs with the table.
focuses = Table(
    "focuses",
    metadata,
    Column("chat", Text, primary_key=True),
    Column("person", Text, primary_key=True),
    Column("body", Text, nullable=False),
    Index("focuses_person", "person"),
)

studies = Table(
    "studies",
    metadata,
    Column("chat", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("person", Text, nullable=False),
    Column("body", Text, nullable=False),
    Index("studies_person", "person"),
)

assessments = Table(
    "assessments",
    metadata,
    Column("person", Text, primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("played", DateTime, nullable=False),
    Column("body", Text, nullable=False),
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("chat", Text, nullable=False),
    Column("person", Text, nullable=False),
    Column("created", DateTime, nullable=False),
    Column("body", Text, nullable=False),
    Index("jobs_person", "person"),
)

practices = Table(
    "practices",
    metadata,
    Column("person", Text, primary_key=True),
    Column("body", Text, nullable=False),
)

subscriptions = Table(
    "subscriptions",
    metadata,
    Column("chat", Text, primary_key=True),
    Column("person", Text, nullable=False),
    Column("due", DateTime),
    Column("body", Text, nullable=False),
    Index("subscriptions_due", "due"),
    Index("subscriptions_person", "person"),
)

posts = Table(
    "posts",
    metadata,
    Column("chat", Text, primary_key=True),
    Column("body", Text, nullable=False),
)

transcripts = Table(
    "transcripts",
    metadata,
    Column("chat", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("place", Integer, nullable=False),
    Column("written", DateTime, nullable=False),
    Column("body", Text, nullable=False),  # JSON of `bot.store.transcripts.Line`
    Index("transcripts_written", "written"),
)
