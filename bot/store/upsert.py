"""Inserts that know about conflicts, in SQLite and PostgreSQL alike."""

from collections.abc import Iterable, Mapping

from sqlalchemy import Connection, Table
from sqlalchemy.dialects import postgresql, sqlite


def insert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def put(connection: Connection, table: Table, row: Mapping[str, object], columns: Iterable[str] = ()) -> None:
    """Add the row. If its key is taken, overwrite these columns, or all."""
    add = insert(connection, table)
    fresh = {name: add.excluded[name] for name in columns or row if not table.c[name].primary_key}
    connection.execute(add.on_conflict_do_update(index_elements=table.primary_key, set_=fresh), row)
