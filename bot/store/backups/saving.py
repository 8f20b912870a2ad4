"""Writes a backup: a SQLite file with the source's rows, in the source's revision of the schema."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, MetaData, Table, event
from sqlalchemy.exc import DBAPIError

from bot.errors import SetupError
from bot.store.backups.access import Opened, Place, writing
from bot.store.backups.copying import Copied, copy_tables
from bot.store.database import cause


async def save(source: Opened, file: Path, *, overwrite: bool = False) -> Copied:
    assert source.revision
    try:
        _check_free(file, source.place, overwrite)
        with _beside(file) as partial:
            async with writing(Place.of(partial)) as target:
                await target.upgrade(source.revision)
                copied = await copy_tables(source, target, await target.connection.run_sync(_tables))
            _check_free(file, source.place, overwrite)
            partial.replace(file)
    except (OSError, DBAPIError) as error:
        raise SetupError(f"Cannot write {file}: {getattr(error, 'strerror', None) or cause(error)}.") from None
    return copied


def _check_free(file: Path, source: Place, overwrite: bool) -> None:
    if not os.path.lexists(file):
        return
    if not file.is_file() or file.is_symlink():
        raise SetupError(f"{file} exists and is not a plain file. Choose another name.")
    if (source.file and file.samefile(source.file)) or Path(f"{file}-wal").exists():
        raise SetupError(f"{file} is a database in use, not a backup. Choose another name.")
    if not overwrite:
        raise SetupError(f"{file} exists. Choose another name, or add --overwrite.")


@contextmanager
def _beside(file: Path) -> Iterator[Path]:
    """An empty file that only its owner can read, in a folder that takes its journal with it."""
    with tempfile.TemporaryDirectory(prefix=".shoutan-", suffix=".partial", dir=file.parent) as folder:
        (partial := Path(folder, "backup")).touch(0o600)
        yield partial


def _tables(connection: Connection) -> list[Table]:
    """`bot.store.tables` as it stood at the backup's revision, which may be older than this code."""
    found = MetaData()

    @event.listens_for(found, "column_reflect")
    def for_any_database(_inspector: Any, _table: Table, column: dict[str, Any]) -> None:
        column["type"] = column["type"].as_generic()

    found.reflect(connection, only=lambda name, _: name != "alembic_version")
    return found.sorted_tables
