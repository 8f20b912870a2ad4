"""All that is stored of one person: finding it, and erasing it.

A table with a `person` or a `chat` column is covered without being named here, and needs an index on it.
"""

import json
from contextlib import suppress
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, delete, false, select, update

from bot.kept import Posted
from bot.messages import Incoming
from bot.store.database import one_at_a_time
from bot.store.kept import find, keep
from bot.store.tables import chats, games, inbox, jobs, metadata, posts, profiles, studies, tokens, transcripts

_NOBODY = "forgotten"
_UNHANDLED = inbox.c.chat.is_not(None), inbox.c.replies.is_(None)
_NOT_EXPORTED = (jobs, chats, transcripts)  # pointers to the rest, and the page's copy of replies, old exports too


def everything_of(connection: Connection, person: str, chat: str) -> dict[str, list[dict[str, Any]]]:
    """By table. `chat` is the person's private one."""
    found, (private, _) = {}, _chats_of(connection, person, chat)
    for table in metadata.sorted_tables:
        theirs = _seated(person) if table is games else _theirs(table, person, private)
        if table not in _NOT_EXPORTED and (rows := connection.execute(select(table).where(theirs)).mappings().all()):
            found[table.name] = [{name: _unpacked(value) for name, value in row.items()} for row in rows]
    return found


def erase(connection: Connection, person: str, chat: str) -> None:
    """Games in groups are the opponent's too, so they stay, without the person's name."""
    (private, groups), named = _chats_of(connection, person, chat), json.dumps(person)
    guessed_in = posts.c.body.contains(named, autoescape=True)
    _restart_turns(connection, person, groups | set(connection.scalars(select(posts.c.chat).where(guessed_in))))
    for table in (jobs, studies):  # jobs first, as one that is just ending would store its results
        of_their_games = table.c.chat.in_(groups) & table.c.body.contains(named, autoescape=True)
        connection.execute(delete(table).where((table.c.person == person) | of_their_games))
    for table in metadata.sorted_tables:
        connection.execute(delete(table).where(_theirs(table, person, private)))
    for side in ("black", "white"):
        seat = games.c[f"{side}_id"]
        connection.execute(update(games).where(seat == person).values({seat: _NOBODY, f"{side}_name": "?"}))
    for posted in find(connection, Posted, guessed_in):
        solvers = {key: name for key, name in posted.solvers.items() if key != person}
        keep(connection, [posted.but(guessed=posted.guessed - {person}, solvers=solvers)])
    _drop_what_they_did_not_send(connection, person)


def _restart_turns(connection: Connection, person: str, groups: set[str]) -> None:
    """A turn that is under way has read what is being erased. With its message let go, it commits nothing."""
    for group in sorted(groups):
        one_at_a_time(connection, group)
    theirs = inbox.c.chat.in_(groups) | (inbox.c.person == person)
    connection.execute(update(inbox).where(*_UNHANDLED, theirs).values(holder=None))


def _drop_what_they_did_not_send(connection: Connection, person: str) -> None:
    for row in connection.execute(select(inbox).where(*_UNHANDLED, inbox.c.person == person)).all():
        if (message := Incoming.model_validate_json(row.message)).pushed or message.from_job:
            connection.execute(delete(inbox).where(inbox.c.id == row.id))


def _chats_of(connection: Connection, person: str, chat: str) -> tuple[set[str], set[str]]:
    """Their private chats, and the groups where they played. A private chat has its person's id, and a topic more."""
    played = set(connection.scalars(select(games.c.chat).where(_seated(person))))
    private = {chat, person, *(one for one in played if one.startswith(f"{person}:"))}
    return private, played - private


def _seated(person: str) -> ColumnElement[bool]:
    return (games.c.black_id == person) | (games.c.white_id == person)


def _theirs(table: Table, person: str, private: set[str]) -> ColumnElement[bool]:
    """Forgetting must not refill the budget of tokens, nor swallow its own answer and the messages sent after it."""
    if table in (tokens, inbox):
        return false()
    if (who := table.c.id if table is profiles else table.c.get("person")) is not None:
        return who == person
    where = table.c.id if table is chats else table.c.get("chat")
    return false() if where is None else where.in_(private)


def _unpacked(value: Any) -> Any:
    """JSON that a column holds as text."""
    if isinstance(value, str) and value[:2] in ('{"', "[{", '["'):
        with suppress(ValueError):
            return json.loads(value)
    return value
