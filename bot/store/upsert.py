"""Inserts that know about conflicts, in SQLite and PostgreSQL alike."""

from collections.abc import Iterable, Mapping
from functools import cache

from sqlalchemy import Connection, Table
from sqlalchemy.dialects import postgresql, sqlite

_INSERTS: dict[str, type[sqlite.Insert | postgresql.Insert]] = {
    "sqlite": sqlite.Insert,
    "postgresql": postgresql.Insert,
}


def insert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    return _INSERTS[connection.dialect.name](table)


def put(connection: Connection, table: Table, row: Mapping[str, object], columns: Iterable[str] = ()) -> None:
    """Add the row. If its key is taken, overwrite these columns, or all."""
    connection.execute(_upsert(connection.dialect.name, table, tuple(columns or row)), row)


@cache
def _upsert(dialect: str, table: Table, columns: tuple[str, ...]) -> sqlite.Insert | postgresql.Insert:
    add = _INSERTS[dialect](table)
    fresh = {name: add.excluded[name] for name in columns if not table.c[name].primary_key}
    return add.on_conflict_do_update(index_elements=table.primary_key, set_=fresh)
