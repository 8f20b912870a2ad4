"""All that is stored of one person: finding it, and erasing it.

A table with a `person` or a `chat` column is covered without being named here.
"""

import json
from contextlib import suppress
from typing import Any

from sqlalchemy import ColumnElement, Table, delete, false, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.kept import Posted
from bot.store.kept import find, keep
from bot.store.tables import chats, games, jobs, metadata, posts, profiles, studies, tokens, transcripts

_NOBODY = "forgotten"
_NOT_EXPORTED = (jobs, chats, transcripts)  # pointers to the rest, and the page's copy of replies, old exports too


async def everything_of(connection: AsyncConnection, person: str, chat: str) -> dict[str, list[dict[str, Any]]]:
    """By table. `chat` is the person's private one."""
    found = {}
    for table in metadata.sorted_tables:
        seated = (games.c.black_id == person) | (games.c.white_id == person) if table is games else false()
        rows = (await connection.execute(select(table).where(_theirs(table, person, chat) | seated))).mappings().all()
        if rows and table not in _NOT_EXPORTED:
            found[table.name] = [{name: _unpacked(value) for name, value in row.items()} for row in rows]
    return found


async def erase(connection: AsyncConnection, person: str, chat: str) -> None:
    """Games in groups are the opponent's too, so they stay, without the person's name."""
    for table in metadata.sorted_tables:
        await connection.execute(delete(table).where(_theirs(table, person, chat)))
    for side in ("black", "white"):
        seat = games.c[f"{side}_id"]
        await connection.execute(update(games).where(seat == person).values({seat: _NOBODY, f"{side}_name": "?"}))
    named = json.dumps(person)
    await connection.execute(delete(studies).where(studies.c.body.contains(named, autoescape=True)))
    for posted in await find(connection, Posted, posts.c.body.contains(named, autoescape=True)):
        solvers = {key: name for key, name in posted.solvers.items() if key != person}
        await keep(connection, [posted.but(guessed=posted.guessed - {person}, solvers=solvers)])


def _theirs(table: Table, person: str, chat: str) -> ColumnElement[bool]:
    """A private chat has its person's id, which its topics' ids start with."""
    if table is tokens:  # or forgetting would refill the budget
        return false()
    who = table.c.id if table is profiles else table.c.get("person")
    where = table.c.id if table is chats else table.c.get("chat")
    places = [where.in_((chat, person)), where.startswith(f"{person}:", autoescape=True)] if where is not None else []
    return or_(false(), *places, *([who == person] if who is not None else []))


def _unpacked(value: Any) -> Any:
    """JSON that a column holds as text."""
    if isinstance(value, str) and value[:2] in ('{"', "[{", '["'):
        with suppress(ValueError):
            return json.loads(value)
    return value
