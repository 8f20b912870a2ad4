"""Copies tables from one database to another, a batch at a time."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import Table, func, select
from tqdm import tqdm

from bot.errors import SetupError
from bot.store.backups.access import Opened
from bot.store.database import cause

_BATCH = 200  # rows; a review may be hundreds of kilobytes


@dataclass
class Copied:
    rows: Counter[str] = field(default_factory=Counter)  # by table
    mended: Counter[str] = field(default_factory=Counter)  # values that held a NUL, by `table.column`


async def count_rows(database: Opened, tables: Sequence[Table]) -> Counter[str]:
    """By table. Empty ones are left out."""
    counts: Counter[str] = Counter()
    for table in tables:
        try:
            counts[table.name] = await database.connection.scalar(select(func.count()).select_from(table)) or 0
        except Exception as error:  # each driver has errors of its own
            raise SetupError(f"Cannot read the table {table.name} of {database.place}: {cause(error)}.") from None
    return +counts


async def copy_tables(source: Opened, target: Opened, tables: Sequence[Table]) -> Copied:
    """The target's tables must be empty."""
    copied = Copied(await count_rows(source, tables))
    with tqdm(total=copied.rows.total(), unit=" rows", delay=1, leave=False, disable=None) as progress:
        for table in tables:
            try:
                async with source.connection.stream(select(table).execution_options(yield_per=_BATCH)) as result:
                    async for batch in result.mappings().partitions():
                        rows = list(map(dict, batch))
                        if not target.place.file:
                            _mend(table, rows, copied.mended)
                        await target.connection.execute(table.insert(), rows)
                        progress.update(len(rows))
                if not target.place.file:
                    await _move_sequence_on(target, table)
            except Exception as error:  # each driver has errors of its own
                raise SetupError(f"Cannot copy the table {table.name}: {cause(error)}. Nothing was changed.") from None
    if (arrived := await count_rows(target, tables)) != copied.rows:
        names = ", ".join((arrived - copied.rows) + (copied.rows - arrived))
        raise SetupError(f"The copy has the wrong number of rows in {names}. Nothing was changed.")
    return copied


def _mend(table: Table, rows: list[dict[str, object]], mended: Counter[str]) -> None:
    """PostgreSQL's text cannot hold a NUL."""
    for row in rows:
        for name, value in row.items():
            if isinstance(value, str) and "\0" in value:
                row[name] = value.replace("\0", "\N{REPLACEMENT CHARACTER}")
                mended[f"{table.name}.{name}"] += 1


async def _move_sequence_on(target: Opened, table: Table) -> None:
    """Or the next row would be given the id of one that was copied."""
    if (key := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, key.name)
        await target.connection.execute(select(func.setval(sequence, func.coalesce(func.max(key), 0) + 1, False)))
