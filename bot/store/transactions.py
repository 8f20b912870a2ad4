"""Short transactions that wait out a database which is locked, full or away."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import ColumnElement, Connection, Table, delete, select, tuple_
from sqlalchemy.exc import DataError, IntegrityError, InterfaceError, OperationalError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from bot.store.database import Database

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
    method: Callable[Concatenate[S, Connection, P], T],
) -> Callable[Concatenate[S, P], Coroutine[Any, Any, T]]:
    """Makes the method a coroutine, and hands it a connection.

    It may run again even after it has committed, if the answer was lost.
    """

    @wraps(method)
    async def run(self: S, /, *args: P.args, **kwargs: P.kwargs) -> T:
        pause, mark = 0.05, object()
        try:
            while True:
                try:
                    return await self.database.run(lambda connection: method(self, connection, *args, **kwargs))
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
    def __init__(self, database: Database) -> None:
        self.database = database

    async def _sweep_out(self, table: Table, *where: ColumnElement[bool]) -> None:
        while await self._delete_some(table, *where) == _BATCH:  # noqa: ASYNC110 (a pause between batches)
            await asyncio.sleep(0.05)

    @transaction
    def _delete_some(self, connection: Connection, table: Table, *where: ColumnElement[bool]) -> int:
        some = select(*table.primary_key).where(*where).limit(_BATCH).correlate(None)
        return connection.execute(delete(table).where(tuple_(*table.primary_key).in_(some))).rowcount


def _will_pass(error: Exception) -> bool:
    """A fault of the database, and not of what it was asked, which no retry would mend."""
    if state := getattr(getattr(error, "orig", error), "sqlstate", None):
        return str(state).startswith(_PASSING_STATES)
    if isinstance(error, DataError | IntegrityError | ProgrammingError):
        return False
    lost = getattr(error, "connection_invalidated", False) or type(error).__module__.startswith("asyncpg")
    return lost or isinstance(error, OperationalError | InterfaceError | PoolTimeoutError | OSError)
