"""The queue of messages. The table is the only queue, so any process can take up a chat where another left it.

A process holds the messages that it is working on, and while it holds one, no other takes any of that chat.
"""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import ColumnElement, Connection, bindparam, case, func, select, update

from agents.runtime.traces import Trace
from bot.game import Game
from bot.kept import Kept, digest_of
from bot.messages import Incoming, Reply
from bot.profile import Profile
from bot.store.agent_store import extend_trace, trace_row
from bot.store.database import Database, one_at_a_time
from bot.store.erasure import erase
from bot.store.kept import TABLES, drop, keep
from bot.store.rows import game_row, now, profile_row
from bot.store.tables import chats, games, inbox, memories, profiles, traces
from bot.store.transactions import Queries, transaction
from bot.store.upsert import insert, put

MOST_WAITING = 200  # messages of one person in one chat; Telegram forwards at most 100 at once
_REPLIES = TypeAdapter(list[Reply])
_KEYS_KEPT = timedelta(days=2)  # Telegram gives up on an update after one
_FINISHED = dict.fromkeys(("chat", "person", "holder", "message", "replies"))
_QUEUE = select(inbox.c.id, inbox.c.holder).where(inbox.c.chat == bindparam("of")).order_by(inbox.c.id)
_HOLD = update(inbox).where(inbox.c.id == bindparam("entry")).returning(inbox)
_HELD = update(inbox).where(inbox.c.id == bindparam("entry"), inbox.c.holder == bindparam("by"))
_UNHANDLED = _HELD.where(inbox.c.replies.is_(None), inbox.c.chat == bindparam("of"))
_WAITING = select(func.count()).where(inbox.c.chat == bindparam("of"), inbox.c.person == bindparam("by"))

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Entry:
    """A message in the inbox. `replies` is None until it has been handled, and then holds those still owed."""

    id: int
    incoming: Incoming
    replies: list[Reply] | None = None
    crashes: int = 0  # processes that ended while they were handling it
    behind: int = 0  # messages that wait after it


@dataclass(frozen=True)
class Elsewhere:
    holder: int


@dataclass(frozen=True)
class Changes:
    profile: tuple[Profile, Profile] | None = None  # before and after
    games: Sequence[Game] = ()  # the last becomes the chat's current one
    kept: Sequence[Kept] = ()
    dropped: Sequence[Kept] = ()
    forgotten: bool = False  # then nothing else counts


class InboxStore(Queries):
    def __init__(self, database: Database, holder: int) -> None:
        """`holder` is this process's number."""
        super().__init__(database)
        self._holder = holder

    @transaction
    def receive(self, connection: Connection, messages: Sequence[Incoming]) -> list[Incoming]:
        """Store those that it has not seen. Returns those that it refuses, because their senders flood it."""
        refused = []
        for message in messages:
            if (connection.scalar(_WAITING, {"of": message.chat, "by": message.sender.id}) or 0) < MOST_WAITING:
                add(connection, message)
            else:
                refused.append(message)
        return refused

    @transaction
    def take(self, connection: Connection, chat: str, passed: Collection[int] = ()) -> Entry | Elsewhere | None:
        """Hold the chat's first message that is not among `passed`."""
        one_at_a_time(connection, chat)
        rows = connection.execute(_QUEUE, {"of": chat}).all()
        if other := next((row.holder for row in rows if row.holder not in (None, self._holder)), None):
            return Elsewhere(other)
        waiting = [row.id for row in rows if row.id not in passed]
        for place, number in enumerate(waiting, 1):
            row = connection.execute(_HOLD, {"entry": number, "holder": self._holder}).one()
            try:
                incoming = Incoming.model_validate_json(row.message or "").model_copy(update={"chat": chat})
                replies = _REPLIES.validate_json(row.replies) if row.replies else None
                return Entry(number, incoming, replies, row.crashes, len(waiting) - place)
            except ValidationError:
                log.exception("Row %s of the inbox is damaged, and is passed over.", number)
                connection.execute(_HELD, self._own(number) | {"chat": None, "holder": None})
        return None

    @transaction
    def count_crash(self, connection: Connection, entry: Entry) -> None:
        """Call it before the attempt, as there may be no after."""
        connection.execute(_HELD, self._own(entry.id) | {"crashes": entry.crashes + 1})

    @transaction
    def commit(
        self, connection: Connection, entry: Entry, changes: Changes, replies: list[Reply], trace: Trace
    ) -> bool:
        """Record all that a message did, and that it is handled, at once.

        False if it is handled or held elsewhere, or if its chat has moved, as the turn may then have found no game.
        """
        chat = entry.incoming.chat
        if not connection.execute(_UNHANDLED, self._own(entry.id) | _owed(replies) | {"of": chat}).rowcount:
            return False
        if changes.forgotten:
            erase(connection, entry.incoming.sender.id, chat)
            return True
        put(connection, traces, trace_row(trace, chat, entry.incoming.sender.id))
        if changes.profile:
            old, new = map(profile_row, changes.profile)
            if new != old:  # only what changed, as the same person may be busy in another chat
                put(connection, profiles, new, [name for name in new if new[name] != old[name]])
        for game in changes.games:
            put(connection, games, game_row(game) | {"chat": chat})
        if changes.games:
            put(connection, chats, {"id": chat, "current_game": changes.games[-1].number})
        drop(connection, changes.dropped)
        keep(connection, changes.kept, chat)
        return True

    @transaction
    def still_owes(self, connection: Connection, entry: Entry, replies: list[Reply]) -> bool:
        """False if the message has passed to another process."""
        return bool(connection.execute(_HELD, self._own(entry.id) | _owed(replies)).rowcount)

    @transaction
    def finish(self, connection: Connection, entry: Entry, trace: Trace | None = None) -> None:
        """`trace` has grown since the commit."""
        connection.execute(_HELD, self._own(entry.id) | _FINISHED)
        if trace:
            extend_trace(connection, trace)

    @transaction
    def holders(self, connection: Connection, channel: str) -> set[int]:
        query = select(inbox.c.holder).distinct().where(*_of(channel), inbox.c.holder != self._holder)
        return set(connection.scalars(query))

    @transaction
    def free(self, connection: Connection, channel: str, ended: Collection[int]) -> list[str]:
        """Let go of what ended processes held. Returns the chats with a message for this one to take, oldest first."""
        if ended:
            suspect = case((inbox.c.crashes == 0, 1), else_=inbox.c.crashes)
            held = update(inbox).where(*_of(channel), inbox.c.holder.in_(ended))
            connection.execute(held.values(holder=None, crashes=suspect))
        unheld, foreign = (
            func.count().filter(one) for one in (inbox.c.holder.is_(None), inbox.c.holder != self._holder)
        )
        query = select(inbox.c.chat).where(*_of(channel)).group_by(inbox.c.chat).having(unheld > 0, foreign == 0)
        return list(connection.scalars(query.order_by(func.min(inbox.c.id))))

    @transaction
    def unfinished(self, connection: Connection) -> int:
        return connection.scalar(select(func.count()).where(inbox.c.chat.is_not(None))) or 0

    @transaction
    def rename_chat(self, connection: Connection, old: str, new: str) -> None:
        """Carry what a chat has stored to its new address, unless it has made a new start there.

        The inbox comes first: a turn that is under way then commits before all this, or runs again at the new address.
        """
        one_at_a_time(connection, old)
        connection.execute(update(inbox).where(inbox.c.chat == old).values(chat=new))
        kept = (table.c.chat for table in TABLES.values() if "chat" in table.c)
        for key in (chats.c.id, games.c.chat, memories.c.chat, *kept):
            if not connection.scalar(select(key).where(key == new).limit(1)):
                connection.execute(update(key.table).where(key == old).values({key: new}))

    async def forget_old_keys(self) -> None:
        await self._sweep_out(inbox, inbox.c.chat.is_(None), inbox.c.received < now() - _KEYS_KEPT)

    def _own(self, entry: int) -> dict[str, object]:
        return {"entry": entry, "by": self._holder}


def add(connection: Connection, message: Incoming) -> None:
    row = {"key": digest_of(message.key), "chat": message.chat, "person": message.sender.id, "received": now()}
    connection.execute(insert(connection, inbox).on_conflict_do_nothing(), row | {"message": message.model_dump_json()})


def _of(channel: str) -> tuple[ColumnElement[bool], ...]:
    return inbox.c.chat.is_not(None), inbox.c.chat.startswith(f"{channel}:")


def _owed(replies: list[Reply]) -> dict[str, object]:
    return {"replies": _REPLIES.dump_json(replies).decode()}
