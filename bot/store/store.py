"""Every query. Each method is one short transaction, and none is open while the engine thinks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from agents.runtime.traces import Trace
from bot.game import Game
from bot.kept import Assessment, Focus, Job, Kept, Study, Subscription
from bot.messages import Incoming, Reply
from bot.profile import Profile
from bot.store.agent_store import trace_row
from bot.store.erasure import erase, everything_of
from bot.store.kept import TABLES, T, drop, find, keep
from bot.store.rows import game_row, now, profile_row, read_game, read_profile, stored_time
from bot.store.tables import assessments, chats, focuses, games, inbox, jobs, profiles, studies, subscriptions, traces
from bot.store.upsert import insert, put

_REPLIES = TypeAdapter(list[Reply])
_KEYS_KEPT = timedelta(days=2)  # Telegram gives up on an update after one


@dataclass(frozen=True)
class Entry:
    """A message in the inbox. `replies` is None until it has been handled, and then holds those still owed."""

    id: int
    incoming: Incoming
    replies: list[Reply] | None = None


@dataclass(frozen=True)
class Changes:
    profile: tuple[Profile, Profile]  # before and after
    games: Sequence[Game] = ()  # the last becomes the chat's current one
    kept: Sequence[Kept] = ()
    dropped: Sequence[Kept] = ()
    forgotten: bool = False  # then nothing else counts


class Store:
    def __init__(self, database: AsyncEngine) -> None:
        self._database = database

    async def receive(self, messages: Iterable[Incoming]) -> list[Entry]:
        """Put messages in the inbox, and return those that it had not seen."""
        async with self._database.begin() as connection:
            return await _receive(connection, messages)

    async def record(self, kept: Sequence[Kept], dropped: Sequence[Kept], messages: Sequence[Incoming]) -> list[Entry]:
        """A job's results, and the messages by which it has them shown."""
        async with self._database.begin() as connection:
            await keep(connection, kept)
            await drop(connection, dropped)
            return await _receive(connection, messages)

    async def unfinished(self) -> list[Entry]:
        async with self._database.begin() as connection:
            rows = await connection.execute(select(inbox).where(inbox.c.message.is_not(None)).order_by(inbox.c.id))
        return [
            Entry(
                row.id, Incoming.model_validate_json(row.message), row.replies and _REPLIES.validate_json(row.replies)
            )
            for row in rows
        ]

    async def load(self, chat: str, person: str) -> tuple[Profile, Game | None, Focus]:
        current = games.join(chats, (games.c.chat == chats.c.id) & (games.c.number == chats.c.current_game))
        async with self._database.begin() as connection:
            profile = (await connection.execute(select(profiles).where(profiles.c.id == person))).first()
            game = (await connection.execute(select(games).select_from(current).where(chats.c.id == chat))).first()
            focus = await find(connection, Focus, focuses.c.chat == chat, focuses.c.person == person)
        return (
            read_profile(profile) if profile else Profile(person),
            read_game(game) if game else None,
            focus[0] if focus else Focus(chat=chat, person=person),
        )

    async def one(self, kind: type[T], **key: str) -> T | None:
        async with self._database.begin() as connection:
            found = await find(connection, kind, *(TABLES[kind].c[name] == value for name, value in key.items()))
        return found[0] if found else None

    async def due_pushes(self, channel: str, now: datetime, most: int) -> tuple[int, list[Entry]]:
        """Move subscriptions on and put their pushes in the inbox, at once. Also returns how many were due."""
        wanted = subscriptions.c.due <= stored_time(now), subscriptions.c.chat.startswith(f"{channel}:")
        async with self._database.begin() as connection:
            due = [
                one.push(now)
                for one in await find(connection, Subscription, *wanted, order=subscriptions.c.due, limit=most)
            ]
            await keep(connection, (moved for moved, _ in due))
            return len(due), await _receive(connection, (message for _, message in due if message))

    async def unsubscribe(self, chat: str) -> None:
        async with self._database.begin() as connection:
            await keep(
                connection,
                (one.but(due=None) for one in await find(connection, Subscription, subscriptions.c.chat == chat)),
            )

    async def study(self, chat: str, number: int | None = None) -> Study | None:
        """With no number, the chat's latest."""
        wanted = [studies.c.number == number] if number else []
        async with self._database.begin() as connection:
            found = await find(
                connection, Study, studies.c.chat == chat, *wanted, order=studies.c.number.desc(), limit=1
            )
        return found[0] if found else None

    async def assessments(self, person: str, count: int, digest: str | None = None) -> list[Assessment]:
        """The latest, oldest first."""
        wanted = [assessments.c.person == person, *[assessments.c.digest == digest] * bool(digest)]
        async with self._database.begin() as connection:
            return (await find(connection, Assessment, *wanted, order=assessments.c.played.desc(), limit=count))[::-1]

    async def jobs(self, channel: str) -> list[Job]:
        async with self._database.begin() as connection:
            return await find(connection, Job, jobs.c.chat.startswith(f"{channel}:"), order=jobs.c.created)

    async def everything_of(self, person: str, chat: str) -> dict[str, list[dict[str, Any]]]:
        async with self._database.begin() as connection:
            return await everything_of(connection, person, chat)

    async def jobs_of(self, person: str) -> int:
        async with self._database.begin() as connection:
            return await connection.scalar(select(func.count()).where(jobs.c.person == person)) or 0

    async def games(self, chat: str, count: int, before: int | None = None) -> list[Game]:
        query = select(games).where(games.c.chat == chat).order_by(games.c.number.desc()).limit(count)
        async with self._database.begin() as connection:
            rows = await connection.execute(query if before is None else query.where(games.c.number < before))
        return list(map(read_game, rows))

    async def commit(self, entry: Entry, changes: Changes, replies: list[Reply], trace: Trace) -> None:
        """Record all that a message did, and that it is handled, at once. A second commit of it does nothing."""
        chat, (old, new), changed = entry.incoming.chat, map(profile_row, changes.profile), changes.games
        unhandled = (inbox.c.id == entry.id) & inbox.c.replies.is_(None) & inbox.c.message.is_not(None)
        async with self._database.begin() as connection:
            if not (await connection.execute(update(inbox).where(unhandled).values(_owed(replies)))).rowcount:
                return
            if changes.forgotten:
                await erase(connection, entry.incoming.sender.id, chat)
                return
            await put(connection, traces, trace_row(trace, entry.incoming))
            if new != old:  # only what changed, as the same person may be busy in another chat
                await put(connection, profiles, new, [name for name in new if new[name] != old[name]])
            for game in changed:
                await put(connection, games, game_row(game) | {"chat": chat})
            if changed:
                await put(connection, chats, {"id": chat, "current_game": changed[-1].number})
            await drop(connection, changes.dropped)
            await keep(connection, changes.kept)

    async def still_owes(self, entry: Entry, replies: list[Reply]) -> None:
        async with self._database.begin() as connection:
            await connection.execute(update(inbox).where(inbox.c.id == entry.id).values(_owed(replies)))

    async def rename_chat(self, old: str, new: str) -> None:
        """Carry what a chat has stored to its new address, unless it has made a new start there."""
        async with self._database.begin() as connection:
            for key in (chats.c.id, games.c.chat, *(table.c.chat for table in TABLES.values() if "chat" in table.c)):
                if not await connection.scalar(select(key).where(key == new).limit(1)):
                    await connection.execute(update(key.table).where(key == old).values({key: new}))

    async def forget_old_keys(self) -> None:
        async with self._database.begin() as connection:
            await connection.execute(
                delete(inbox).where(inbox.c.message.is_(None), inbox.c.received < now() - _KEYS_KEPT)
            )


async def _receive(connection: AsyncConnection, messages: Iterable[Incoming]) -> list[Entry]:
    entries, add = [], insert(connection, inbox).on_conflict_do_nothing().returning(inbox.c.id)
    for message in messages:
        row = {"key": message.key, "received": now(), "message": message.model_dump_json()}
        if (number := await connection.scalar(add, row)) is not None:
            entries.append(Entry(number, message))
    return entries


def _owed(replies: list[Reply]) -> dict[str, str | None]:
    return {"replies": _REPLIES.dump_json(replies).decode()} if replies else {"message": None, "replies": None}
