"""Fills a database from a SQLite file: a backup, or an installation that is moving to PostgreSQL."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from bot.errors import SetupError
from bot.store.backups.access import Opened, Place, reading, writing
from bot.store.backups.copying import Copied, copy_tables, count_rows
from bot.store.backups.saving import save
from bot.store.database import cause
from bot.store.tables import metadata


class NotEmptyError(SetupError):
    """The target holds rows."""


async def load(source: Opened, place: Place, *, set_aside: Path | None = None) -> Copied:
    """A target that holds rows is refused, unless there is a file to `set_aside` a backup of them in."""
    tables = metadata.sorted_tables
    await _check_sound(source)
    try:
        async with _up_to_date(source) as source, writing(place) as target:
            await target.upgrade()
            if not place.file:
                await target.connection.execute(text(f"LOCK {', '.join(table.name for table in tables)}"))
            if held := await count_rows(target, tables):
                if not set_aside:
                    counts = ", ".join(f"{count:,} in {name}" for name, count in held.most_common(3))
                    raise NotEmptyError(f"The database {place} is not empty (rows: {counts}).")
                await save(Opened(place, target.connection, source.revision), set_aside)
                for table in reversed(tables):
                    await target.connection.execute(table.delete())
            return await copy_tables(source, target, tables)
    except DBAPIError as error:
        raise SetupError(f"Cannot write to the database {place}: {cause(error)}.") from None


async def _check_sound(source: Opened) -> None:
    try:
        verdict = await source.connection.scalar(text("PRAGMA quick_check(1)"))
    except DBAPIError as error:
        verdict = cause(error)
    if verdict != "ok":
        raise SetupError(f"{source.place} is damaged: {verdict.splitlines()[-1]}.")


@asynccontextmanager
async def _up_to_date(source: Opened) -> AsyncIterator[Opened]:
    """What an earlier release wrote is migrated in a copy."""
    if source.is_current:
        yield source
        return
    with tempfile.TemporaryDirectory(prefix="shoutan-") as folder:
        await save(source, file := Path(folder, "migrated"))
        async with writing(Place.of(file)) as older:
            await older.upgrade()
        async with reading(Place.of(file)) as migrated:
            yield migrated
