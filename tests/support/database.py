"""Statements on an open database, past the store."""

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.store.tables import metadata


async def sql(database, statement, rows=None):
    """Returns the rows that it gives, if any."""

    def work(connection):
        result = connection.execute(statement, rows)
        return result.all() if result.returns_rows else []

    return await database.run(work)


async def schema_faults(database):
    return await database.run(lambda connection: compare_metadata(MigrationContext.configure(connection), metadata))
