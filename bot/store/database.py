"""Opens the database and brings its schema up to date."""

import asyncio
import sqlite3
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, StaticPool, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, OperationalError
from sqlalchemy.ext.asyncio import create_async_engine

import migrations
from bot.errors import SetupError

if TYPE_CHECKING:
    import asyncpg

T = TypeVar("T")
_Work: TypeAlias = tuple[Callable[[Connection], Any], Future[Any]]

_TOGETHER = 32
_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg", "postgres": "postgresql+asyncpg"}


class Database(ABC):
    def __init__(self, url: URL) -> None:
        self.url = url

    @abstractmethod
    async def run(self, work: Callable[[Connection], T]) -> T:
        """As one transaction. It may be rolled back and run again, and cancelling the call may not stop it."""

    @abstractmethod
    async def scrub(self) -> None:
        """Take what was just deleted out of the files too, if that can be done at once."""

    @abstractmethod
    async def close(self) -> None: ...


class _SQLite(Database):
    """It has one writer at a time, so transactions queue for one thread.

    A whole transaction goes there at once. An async driver would change threads four times for each statement, and
    with the engine on every core, those waits alone would hold the bot under 20 moves a second. Transactions that
    are waiting together are committed together, so a slow disk costs one write for them all.
    """

    def __init__(self, url: URL) -> None:
        super().__init__(url)
        self._thread, self._waiting = ThreadPoolExecutor(1, "database"), deque[_Work]()
        self._engine = create_engine(url.set(drivername="sqlite"), hide_parameters=True, poolclass=StaticPool)

        @event.listens_for(self._engine, "connect")
        def prepare(connection: Any, _: Any) -> None:
            connection.isolation_level = None  # the driver would leave changes of schema outside the transaction
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "secure_delete = ON"):
                connection.execute(f"PRAGMA {pragma}")

        @event.listens_for(self._engine, "begin")
        def begin(connection: Connection) -> None:
            connection.exec_driver_sql("BEGIN IMMEDIATE")

    async def run(self, work: Callable[[Connection], T]) -> T:
        self._waiting.append((work, result := Future[T]()))
        self._thread.submit(self._run_waiting)
        return await asyncio.wrap_future(result)

    def _run_waiting(self) -> None:
        taken = [self._waiting.popleft() for _ in range(min(len(self._waiting), _TOGETHER))]
        if wanted := [one for one in taken if one[1].set_running_or_notify_cancel()]:
            self._commit(wanted)

    def _commit(self, batch: list[_Work]) -> None:
        try:
            with self._engine.begin() as connection:
                made = [work(connection) for work, _ in batch]
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, OperationalError):  # which is no one's own fault
                for one in batch:
                    self._commit([one])
            else:
                for _, result in batch:
                    result.set_exception(error)
        else:
            for (_, result), value in zip(batch, made, strict=True):
                result.set_result(value)

    async def scrub(self) -> None:
        def empty_the_log() -> None:
            with suppress(sqlite3.Error), closing(sqlite3.connect(self.url.database or "", timeout=0)) as other:
                other.execute("PRAGMA wal_checkpoint(TRUNCATE)")

        await asyncio.wrap_future(self._thread.submit(empty_the_log))

    async def close(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self._engine.dispose))
        self._thread.shutdown(wait=False)


class _PostgreSQL(Database):
    def __init__(self, url: URL) -> None:
        super().__init__(url)
        self._engine = create_async_engine(
            url, async_creator=partial(connect_postgres, url), hide_parameters=True, pool_size=6, max_overflow=0
        )

    async def run(self, work: Callable[[Connection], T]) -> T:
        async with self._engine.begin() as connection:
            return await connection.run_sync(work)

    async def scrub(self) -> None:
        """It cannot be: that is for the server's vacuum."""

    async def close(self) -> None:
        await self._engine.dispose()


@asynccontextmanager
async def open_database(address: str) -> AsyncIterator[Database]:
    url = database_url(address)
    database = _SQLite(url) if url.get_backend_name() == "sqlite" else _PostgreSQL(url)
    shown = url.set(drivername=url.get_backend_name(), query={})  # which prints without its password
    try:
        try:
            await database.run(_upgrade)
        except CommandError as error:
            raise SetupError(f"The database {shown} is from a newer Shoutan; upgrade to open it.") from error
        except Exception as error:  # each driver has errors of its own
            raise SetupError(f"Cannot open the database {shown}: {cause(error)}.") from error
        yield database
    finally:
        await database.close()


def database_url(address: str) -> URL:
    """With its async driver."""
    try:
        url = make_url(address)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise SetupError("SHOUTAN_DATABASE_URL should look like sqlite:///FILE or postgresql://HOST/NAME.") from None
    if url.get_backend_name() != "sqlite" and not (find_spec("asyncpg") and find_spec("pgqueuer")):
        raise SetupError("PostgreSQL needs Shoutan's `postgres` extra: pip install '.[postgres]'.")
    return url


async def connect_postgres(url: URL, **settings: str) -> "asyncpg.Connection":
    """The address is read as libpq reads it, so `sslmode` and the like work."""
    import asyncpg

    address = url.set(drivername="postgresql").render_as_string(hide_password=False)
    # A process that freezes, or whose machine vanishes, must not keep the others waiting for its locks.
    settings = {"application_name": "shoutan", "idle_in_transaction_session_timeout": "60s"} | settings
    return await asyncpg.connect(address, timeout=10, server_settings=settings)


def one_at_a_time(connection: Connection, name: str) -> None:
    """Wait for other transactions that gave this name. SQLite runs all of them one at a time anyway."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(func.hashtextextended(name, 0))))


def cause(error: Exception) -> str:
    """The driver's own words, without the statement."""
    found = getattr(error, "orig", error)
    return str(found.__cause__ or found).partition("\n")[0].rstrip(".") or type(found).__name__


def migration_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(migrations.__file__).parent).replace("%", "%%"))
    return config


def _upgrade(connection: Connection) -> None:
    one_at_a_time(connection, "migrations")
    command.upgrade(migration_config(connection), "head")
