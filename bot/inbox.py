"""Carries each message from its channel through the conversation and back, and loses none on the way.

A message is stored before its channel acknowledges it. Its effects and its replies are committed together, and the
replies are crossed off as they are delivered. So after a crash a message takes effect exactly once, and at worst
one reply is sent twice. Messages run in order within a chat, and side by side across chats.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from typing import NoReturn, ParamSpec, TypeVar

from sqlalchemy.exc import SQLAlchemyError

from bot.conversation.dispatch import concerns_us, converse
from bot.conversation.turn import Services
from bot.messages import Channel, Incoming, Reply
from bot.store.store import Entry, Store

P = ParamSpec("P")
T = TypeVar("T")

_GRACE_SECONDS = 5

log = logging.getLogger(__name__)


class Inbox:
    def __init__(self, store: Store, services: Services, channel: Channel) -> None:
        self._store, self._services, self._channel = store, services, channel
        self._queues: dict[str, deque[Entry]] = {}
        self._workers: dict[str, asyncio.Task[None]] = {}

    async def recover(self) -> None:
        """Take up what an earlier run left unfinished. Call it before `accept`."""
        await self._store.forget_old_keys()
        self._enqueue(e for e in await self._store.unfinished() if e.incoming.chat.startswith(f"{self._channel.name}:"))

    async def accept(self, messages: Iterable[Incoming]) -> None:
        """When this returns, the messages are safe on disk and may be acknowledged."""
        if wanted := list(filter(concerns_us, messages)):
            self._enqueue(await _patiently(self._store.receive, wanted))

    async def rename_chat(self, old: str, new: str) -> None:
        if worker := self._workers.get(old):
            await asyncio.wait([worker], timeout=_GRACE_SECONDS)
        await _patiently(self._store.rename_chat, old, new)

    async def drained(self) -> None:
        while self._workers:
            await asyncio.wait(self._workers.values())

    async def keep_tidy(self) -> NoReturn:
        while True:
            await asyncio.sleep(3600)
            await _patiently(self._store.forget_old_keys)

    async def close(self) -> None:
        """Give the work in hand a moment. What is left waits in the store for the next start."""
        if workers := list(self._workers.values()):
            await asyncio.wait(workers, timeout=_GRACE_SECONDS)
            for worker in workers:
                worker.cancel()
            await asyncio.wait(workers)

    def _enqueue(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            chat = entry.incoming.chat
            self._queues.setdefault(chat, deque()).append(entry)
            if chat not in self._workers:
                self._workers[chat] = asyncio.create_task(self._work(chat))

    async def _work(self, chat: str) -> None:
        queue = self._queues[chat]
        try:
            while queue:
                try:
                    await self._process(queue.popleft())
                except Exception:
                    log.exception("A message could not be processed; it stays in the inbox.")
        finally:
            del self._queues[chat], self._workers[chat]

    async def _process(self, entry: Entry) -> None:
        replies = entry.replies if entry.replies is not None else await self._handle(entry)
        for done, reply in enumerate(replies, 1):
            try:
                await self._channel.deliver(entry.incoming, reply)
            except Exception:
                log.exception("A reply could not be delivered.")
            await _patiently(self._store.still_owes, entry, replies[done:])

    async def _handle(self, entry: Entry) -> list[Reply]:
        profile, game = await _patiently(self._store.load, entry.incoming.chat, entry.incoming.sender.id)
        turn = await converse(self._services, entry.incoming, profile, game)
        await _patiently(self._store.commit, entry, (profile, turn.profile), list(turn.saved.values()), turn.replies)
        return turn.replies


async def _patiently(operation: Callable[P, Awaitable[T]], *args: P.args, **kwargs: P.kwargs) -> T:
    """Wait out a database that is locked, full or away."""
    pause = 0.1
    while True:
        try:
            return await operation(*args, **kwargs)
        except (SQLAlchemyError, OSError) as error:
            log.warning("The database failed (%s); trying again.", getattr(error, "orig", error))
            await asyncio.sleep(pause := min(2 * pause, 10))
