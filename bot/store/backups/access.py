"""One transaction on a database as it stands. Unlike `open_database`, this migrates nothing by itself."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from alembic import command
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, event, text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.errors import SetupError
from bot.store.database import cause, connect_postgres, database_url, migration_config

_OTHERS = text(
    "SELECT count(*) FROM pg_stat_activity"
    " WHERE datname = current_database() AND usename = current_user AND pid <> pg_backend_pid()"
)


@dataclass(frozen=True)
class Place:
    """Where a database is. It prints without its password."""

    url: URL

    @classmethod
    def at(cls, address: str) -> "Place":
        return cls(database_url(address))

    @classmethod
    def of(cls, file: Path) -> "Place":
        return cls(URL.create("sqlite+aiosqlite", database=str(file)))

    @property
    def file(self) -> Path | None:
        return Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None

    def __str__(self) -> str:
        return str(self.file or self.url.set(drivername="postgresql", query={}))


@dataclass(frozen=True)
class Opened:
    place: Place
    connection: AsyncConnection
    revision: str | None  # when it was opened; None if it had no schema

    @property
    def is_current(self) -> bool:
        return self.revision == _scripts().get_current_head()

    async def upgrade(self, revision: str = "head") -> None:
        await self.connection.run_sync(lambda connection: command.upgrade(migration_config(connection), revision))


@asynccontextmanager
async def reading(place: Place, *, alone: bool = False) -> AsyncIterator[Opened]:
    """A snapshot, which holds up no writer unless it is taken `alone`."""
    if place.file and not place.file.is_file():
        raise SetupError(f"There is no database at {place}.")
    async with _transaction(place, alone=alone) as opened:
        if not opened.revision:
            raise SetupError(f"{place} holds no Shoutan database.")
        yield opened


@asynccontextmanager
async def writing(place: Place) -> AsyncIterator[Opened]:
    """Refused while a bot has the database open. All that is done, to the schema too, is committed or none."""
    async with _transaction(place, alone=True) as opened:
        yield opened


@asynccontextmanager
async def _transaction(place: Place, *, alone: bool) -> AsyncIterator[Opened]:
    database = _engine(place, alone)
    busy = SetupError(f"The database {place} is in use. Stop every Shoutan that runs on it, and try again.")
    connection = database.connect()
    try:
        try:
            await connection.start()
            revision = await connection.run_sync(lambda sync: MigrationContext.configure(sync).get_current_revision())
        except Exception as error:  # each driver has errors of its own
            if alone and cause(error) == "database is locked":
                raise busy from None
            raise SetupError(f"Cannot open the database {place}: {cause(error)}.") from None
        if alone and not place.file and await connection.scalar(_OTHERS):
            raise busy
        if revision and revision not in {script.revision for script in _scripts().walk_revisions()}:
            raise SetupError(f"The database {place} is from a newer Shoutan; upgrade to open it.")
        yield Opened(place, connection, revision)
        await connection.commit()
    finally:
        if connection.sync_connection:
            await connection.close()
        await database.dispose()


def _engine(place: Place, alone: bool) -> AsyncEngine:
    if not place.file:
        connect = partial(connect_postgres, place.url, idle_in_transaction_session_timeout="0")  # a disk may be slow
        return create_async_engine(
            place.url, async_creator=connect, hide_parameters=True, isolation_level="REPEATABLE READ"
        )
    database = create_async_engine(place.url, hide_parameters=True, connect_args={"timeout": 1 if alone else 30})

    @event.listens_for(database.sync_engine, "connect")
    def prepare(connection: Any, _: Any) -> None:
        connection.isolation_level = None  # the driver would leave reads and changes of schema outside the transaction

    @event.listens_for(database.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        # In WAL mode even an idle connection denies this lock, so it finds a bot whatever its SHOUTAN_HOME.
        exclusive = ("PRAGMA locking_mode = EXCLUSIVE", "PRAGMA secure_delete = FAST", "BEGIN EXCLUSIVE")
        for statement in exclusive if alone else ("BEGIN",):
            connection.exec_driver_sql(statement)

    return database


def _scripts() -> ScriptDirectory:
    return ScriptDirectory.from_config(migration_config())
