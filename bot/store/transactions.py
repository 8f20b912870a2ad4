"""Short transactions that wait out a database which is locked, full or away."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import ColumnElement, Table, delete, func, select, tuple_
from sqlalchemy.exc import DataError, IntegrityError, InterfaceError, OperationalError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

P = ParamSpec("P")
T = TypeVar("T")
S = TypeVar("S", bound="Queries")

# PostgreSQL's classes of error: connection, read-only standby, login, deadlock, resources, lock, shutdown, disk.
_PASSING_STATES = ("08", "25", "28", "40", "53", "55", "57", "58")
_LONGEST_PAUSE = 2.0
_BATCH = 500  # rows deleted at once; a live move waits for no more

log = logging.getLogger(__name__)
_stalled: set[object] = set()


def is_stalled() -> bool:
    """Whether any transaction of this process is waiting for the database to come back."""
    return bool(_stalled)


def transaction(
    method: Callable[Concatenate[S, AsyncConnection, P], Awaitable[T]],
) -> Callable[Concatenate[S, P], Coroutine[Any, Any, T]]:
    """Hands the method a connection. It may run again even after it has committed, if the answer was lost."""

    @wraps(method)
    async def run(self: S, /, *args: P.args, **kwargs: P.kwargs) -> T:
        pause, mark = 0.05, object()
        try:
            while True:
                try:
                    async with self.database.begin() as connection:
                        return await method(self, connection, *args, **kwargs)
                except Exception as error:
                    if not _will_pass(error):
                        raise
                    if not _stalled:
                        log.warning("The database failed (%s); waiting for it.", getattr(error, "orig", error))
                _stalled.add(mark)
                await asyncio.sleep(pause := min(2 * pause, _LONGEST_PAUSE))
        finally:
            _stalled.discard(mark)

    return run


class Queries:
    def __init__(self, database: AsyncEngine) -> None:
        self.database = database

    async def _sweep_out(self, table: Table, *where: ColumnElement[bool]) -> None:
        while await self._delete_some(table, *where) == _BATCH:  # noqa: ASYNC110 (a pause between batches)
            await asyncio.sleep(0.05)

    @transaction
    async def _delete_some(self, connection: AsyncConnection, table: Table, *where: ColumnElement[bool]) -> int:
        some = select(*table.primary_key).where(*where).limit(_BATCH).correlate(None)
        return (await connection.execute(delete(table).where(tuple_(*table.primary_key).in_(some)))).rowcount


async def one_at_a_time(connection: AsyncConnection, name: str) -> None:
    """Wait for other transactions that gave this name. SQLite runs all of them one at a time anyway."""
    if connection.dialect.name == "postgresql":
        await connection.execute(select(func.pg_advisory_xact_lock(func.hashtextextended(name, 0))))


def _will_pass(error: Exception) -> bool:
    """A fault of the database, and not of what it was asked, which no retry would mend."""
    if state := getattr(getattr(error, "orig", error), "sqlstate", None):
        return str(state).startswith(_PASSING_STATES)
    if isinstance(error, DataError | IntegrityError | ProgrammingError):
        return False
    lost = getattr(error, "connection_invalidated", False) or type(error).__module__.startswith("asyncpg")
    return lost or isinstance(error, OperationalError | InterfaceError | PoolTimeoutError | OSError)
