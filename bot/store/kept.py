"""The types of `bot.kept` to and from their rows. A table's other columns copy the fields of the same name."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, delete, select

from bot.kept import Assessment, Focus, Job, Kept, Posted, Practice, Study, Subscription
from bot.store import tables
from bot.store.rows import stored_time
from bot.store.upsert import put

T = TypeVar("T", bound=Kept)

TABLES = {
    Focus: tables.focuses,
    Study: tables.studies,
    Assessment: tables.assessments,
    Job: tables.jobs,
    Practice: tables.practices,
    Subscription: tables.subscriptions,
    Posted: tables.posts,
}


def keep(connection: Connection, things: Iterable[Kept], chat: str | None = None) -> None:
    """`chat` is the present address of the chat that they belong to."""
    for thing in things:
        table = TABLES[type(thing)]
        thing = thing.but(chat=chat) if chat and "chat" in table.c else thing
        fields = {name: getattr(thing, name) for name in table.c.keys() if name != "body"}  # noqa: SIM118 (not a dict)
        row = {name: stored_time(value) if isinstance(value, datetime) else value for name, value in fields.items()}
        put(connection, table, row | {"body": thing.model_dump_json()})


def drop(connection: Connection, things: Iterable[Kept]) -> None:
    for thing in things:
        table = TABLES[type(thing)]
        connection.execute(delete(table).where(*(key == getattr(thing, key.name) for key in table.primary_key)))


def find(
    connection: Connection,
    kind: type[T],
    *where: ColumnElement[bool],
    order: Any = None,
    limit: int | None = None,
    lock: bool = False,
) -> list[T]:
    """A chat's column, not its JSON, is what follows a group to a new address."""
    query = select(TABLES[kind]).where(*where).order_by(order).limit(limit)
    rows = connection.execute(query.with_for_update() if lock else query)
    found = ((kind.model_validate_json(row.body), row._mapping.get("chat")) for row in rows)
    return [thing.but(chat=chat) if chat else thing for thing, chat in found]
