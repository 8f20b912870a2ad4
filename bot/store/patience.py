"""Retries what the database could not do just now."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import ParamSpec, TypeVar

from sqlalchemy.exc import SQLAlchemyError

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger(__name__)


async def patiently(operation: Callable[P, Awaitable[T]], *args: P.args, **kwargs: P.kwargs) -> T:
    """Wait out a database that is locked, full or away."""
    pause = 0.1
    while True:
        try:
            return await operation(*args, **kwargs)
        except (SQLAlchemyError, OSError) as error:
            log.warning("The database failed (%s); trying again.", getattr(error, "orig", error))
            await asyncio.sleep(pause := min(2 * pause, 10))
