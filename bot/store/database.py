"""Opens the database and brings its schema up to date."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

import migrations
from bot.errors import SetupError
from bot.store.transactions import one_at_a_time

if TYPE_CHECKING:
    import asyncpg

_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg", "postgres": "postgresql+asyncpg"}


@asynccontextmanager
async def open_database(address: str) -> AsyncIterator[AsyncEngine]:
    database = _create(address)
    shown = database.url.set(query={})  # which prints without its password
    try:
        try:
            async with database.begin() as connection:
                await one_at_a_time(connection, "migrations")
                await connection.run_sync(_upgrade)
        except CommandError as error:
            raise SetupError(f"The database {shown} is from a newer Shoutan; upgrade to open it.") from error
        except Exception as error:  # each driver has errors of its own
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise SetupError(f"Cannot open the database {shown}: {cause}.") from error
        yield database
    finally:
        await database.dispose()


async def connect_postgres(url: URL, **settings: str) -> "asyncpg.Connection":
    """The address is read as libpq reads it, so `sslmode` and the like work."""
    import asyncpg

    address = url.set(drivername="postgresql").render_as_string(hide_password=False)
    # A process that freezes, or whose machine vanishes, must not keep the others waiting for its locks.
    settings = {"application_name": "shoutan", "idle_in_transaction_session_timeout": "60s"} | settings
    return await asyncpg.connect(address, timeout=10, server_settings=settings)


def _create(address: str) -> AsyncEngine:
    try:
        url = make_url(address)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
        if url.get_backend_name() != "sqlite":
            if not find_spec("pgqueuer"):
                raise ImportError
            creator = partial(connect_postgres, url)
            return create_async_engine(url, async_creator=creator, hide_parameters=True, pool_size=6, max_overflow=0)
        # SQLite has one writer at a time. Queuing for one connection is fairer and quicker than its own sleeping.
        database = create_async_engine(url, hide_parameters=True, pool_size=1, max_overflow=0)
    except (ArgumentError, KeyError, TypeError, ValueError):
        raise SetupError("SHOUTAN_DATABASE_URL should look like sqlite:///FILE or postgresql://HOST/NAME.") from None
    except ImportError:
        raise SetupError("PostgreSQL needs Shoutan's `postgres` extra: pip install '.[postgres]'.") from None

    @event.listens_for(database.sync_engine, "connect")
    def prepare(connection: Any, _: Any) -> None:
        connection.isolation_level = None  # the driver would leave changes of schema outside the transaction
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "secure_delete = FAST"):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(database.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    return database


def _upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(migrations.__file__).parent).replace("%", "%%"))
    command.upgrade(config, "head")
