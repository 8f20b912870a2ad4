"""Carries each message from its channel through the conversation and back, and loses none on the way.

A message is stored before its channel acknowledges it. Its effects and its replies are committed together, and the
replies are crossed off as they are delivered. So after a crash a message takes effect exactly once, and at worst
one reply is sent twice. Messages run in order within a chat, and side by side across chats.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import NoReturn

from bot.afterwords import Afterwords
from bot.conversation.dispatch import concerns_us, converse
from bot.conversation.turn import Services, Turn
from bot.jobs.pushes import Pushes
from bot.jobs.runner import Jobs
from bot.kept import Job
from bot.messages import Channel, Incoming, Reply
from bot.store.agent_store import AgentStore
from bot.store.patience import patiently
from bot.store.store import Changes, Entry, Store

_GRACE_SECONDS = 5

log = logging.getLogger(__name__)


class Inbox:
    def __init__(self, store: Store, records: AgentStore, services: Services, channel: Channel) -> None:
        self._store, self._records, self._services, self._channel = store, records, services, channel
        self._afterwords = Afterwords(channel)
        self._jobs = Jobs(store, records, services, channel, self._enqueue)
        self.pushes = Pushes(store, channel.name, self._enqueue)
        self._queues: dict[str, deque[Entry]] = {}
        self._workers: dict[str, asyncio.Task[None]] = {}

    async def recover(self) -> None:
        """Take up what an earlier run left unfinished. Call it before `accept`."""
        await self._tidy()
        self._enqueue(e for e in await self._store.unfinished() if e.incoming.chat.startswith(f"{self._channel.name}:"))
        self._jobs.start(await self._store.jobs(self._channel.name))

    async def accept(self, messages: Iterable[Incoming]) -> None:
        """When this returns, the messages are safe on disk and may be acknowledged."""
        if wanted := list(filter(concerns_us, messages)):
            self._enqueue(await patiently(self._store.receive, wanted))

    async def rename_chat(self, old: str, new: str) -> None:
        if worker := self._workers.get(old):
            await asyncio.wait([worker], timeout=_GRACE_SECONDS)
        await patiently(self._store.rename_chat, old, new)

    async def drained(self) -> None:
        while busy := self._busy():
            await asyncio.wait(busy)

    async def keep_tidy(self) -> NoReturn:
        while True:
            await asyncio.sleep(3600)
            await patiently(self._tidy)

    async def close(self) -> None:
        """Give the work in hand a moment. What is left waits in the store for the next start."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.drained(), _GRACE_SECONDS)
        while busy := self._busy():
            await _cancel(busy)

    def _busy(self) -> list[asyncio.Task[None]]:
        return [*self._workers.values(), *self._afterwords.tasks, *self._jobs.tasks]

    async def _tidy(self) -> None:
        await self._store.forget_old_keys()
        await self._records.forget_the_old()

    def _enqueue(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            chat = entry.incoming.chat
            self.pushes.waiting += entry.incoming.pushed
            self._queues.setdefault(chat, deque()).append(entry)
            if chat not in self._workers:
                self._workers[chat] = asyncio.create_task(self._work(chat))

    async def _work(self, chat: str) -> None:
        queue = self._queues[chat]
        try:
            while queue:
                try:
                    await self._process(entry := queue.popleft())
                except Exception:
                    log.exception("A message could not be processed; it stays in the inbox.")
                self.pushes.waiting -= entry.incoming.pushed
        finally:
            del self._queues[chat], self._workers[chat]

    async def _process(self, entry: Entry) -> None:
        if entry.replies is not None:
            await self._deliver(entry, entry.replies)
            return
        await self._afterwords.yield_to(entry.incoming)
        turn = await self._handle(entry)

        async def traced() -> None:
            await patiently(self._records.extend_trace, turn.context.trace, entry.incoming)

        async def answered() -> None:
            await patiently(self._store.still_owes, entry, [])
            await traced()

        if turn.afterword and turn.afterword.withheld:
            (plain,) = turn.replies
            self._afterwords.replace(entry.incoming, plain, turn.afterword, answered)
        elif (message := await self._deliver(entry, turn.replies)) and turn.afterword:
            self._afterwords.amend(entry.incoming, message, turn.afterword, traced)

    async def _handle(self, entry: Entry) -> Turn:
        profile, game, focus = await patiently(self._store.load, entry.incoming.chat, entry.incoming.sender.id)
        turn = await converse(self._services, self._channel, entry.incoming, profile, game, focus)
        kept = [*turn.kept, *[turn.focus] * (turn.focus != focus)]
        changes = Changes((profile, turn.profile), list(turn.saved.values()), kept, turn.dropped, turn.forgotten)
        if turn.forgotten:  # nothing under way may write the person back
            await _cancel([*self._jobs.tasks_of(profile.id), *self._afterwords.tasks_in(entry.incoming.chat)])
        await patiently(self._store.commit, entry, changes, turn.replies, turn.context.trace)
        self._jobs.start(one for one in kept if isinstance(one, Job))
        return turn

    async def _deliver(self, entry: Entry, replies: list[Reply]) -> str | None:
        """Returns the name of the last message."""
        message = None
        for done, reply in enumerate(replies, 1):
            try:
                message = await self._channel.deliver(entry.incoming, reply)
                self.pushes.note_message()
                if entry.incoming.pushed and message is None:  # blocked, or the chat is gone
                    await patiently(self._store.unsubscribe, entry.incoming.chat)
            except Exception:
                log.exception("A reply could not be delivered.")
            await patiently(self._store.still_owes, entry, replies[done:])
        return message


async def _cancel(tasks: list[asyncio.Task[None]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
