"""Carries each message from its channel through the conversation and back, and loses none on the way.

A message is stored before its channel acknowledges it. Its effects and its replies are committed together, and the
replies are crossed off as they are delivered. So after a crash a message takes effect exactly once, and at worst
one reply is sent twice. Messages run in order within a chat, and side by side across chats.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NoReturn, Self

from agents.runtime.traces import Trace
from bot import metrics
from bot.allowed import Allowed
from bot.conversation.dispatch import concerns_us
from bot.conversation.turn import Services
from bot.fairness import Rests, Turns
from bot.inbox.afterwords import Afterwords, Done
from bot.inbox.handling import Handled, Handling
from bot.inbox.notices import Notices
from bot.jobs.pushes import Pushes
from bot.jobs.runner import Jobs
from bot.messages import Channel, Incoming, Reply
from bot.peers.alone import Peers, Signal
from bot.store.database import Database
from bot.store.inbox_store import MOST_WAITING, Elsewhere, Entry, InboxStore
from bot.store.job_store import JobStore
from bot.tasks import Errands, cancel

_GRACE_SECONDS = 4  # for each of two channels, within the ten that Docker waits
_CROWD = 100  # chats waiting at once, which is over three seconds at Telegram's rate

log = logging.getLogger(__name__)


class Inbox:
    def __init__(
        self, database: Database, peers: Peers, services: Services, turns: Turns, channel: Channel, allowed: Allowed
    ) -> None:
        self._store, self._job_store = InboxStore(database, peers.number), JobStore(database)
        self._peers, self._channel, self._allowed = peers, channel, allowed
        self._handling = Handling(self._store, services, channel, self._forget_everywhere)
        self._afterwords, self._notices = Afterwords(channel), Notices(channel)
        self._slots, self._rests, self._chores = turns, Rests(), Errands()
        self._jobs = Jobs(self._job_store, peers, services, channel, self._rests, self._wake)
        self.pushes = Pushes(self._job_store, peers, channel, self._wake)
        self._workers: dict[str, asyncio.Task[None]] = {}
        self._woken: set[str] = set()  # chats that may have a message which their worker has not seen
        self._lingering: set[int] = set()  # messages whose afterwords are running
        self._closing = False
        peers.listen(Signal.WAKE, self._woken_by_peer)
        peers.listen(Signal.FORGET, self._forget)
        metrics.CHATS.labels(channel.name).set_function(lambda: len(self._workers))

    async def __aenter__(self) -> Self:
        self._chores.start(self._jobs.run())
        return self

    async def __aexit__(self, *_: object) -> None:
        """Give the work in hand a moment. What is left waits in the store for another process, or the next start."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.drained(), _GRACE_SECONDS)
        self._closing = True
        await cancel(self._chores)
        while busy := self._busy():
            await cancel(busy)

    async def accept(self, messages: Iterable[Incoming]) -> None:
        """When this returns, the messages are safe on disk and may be acknowledged."""
        wanted = []
        for message in filter(concerns_us, messages):
            if self._allowed.admits(message):
                wanted.append(message)
            else:
                self._notices.send(message, "private", id=message.sender.id.partition(":")[2])
        refused = {one.key for one in await self._store.receive(wanted)} if wanted else set()
        for message in wanted:
            if message.key in refused:
                self._notices.send(message, "flood", count=MOST_WAITING)
                continue
            if self._is_crowded:
                self._notices.send(message, "busy")
            self._wake(message.chat)

    async def rename_chat(self, old: str, new: str) -> None:
        await self._store.rename_chat(old, new)
        self._wake(new, after=self._workers.get(old))
        if self._allowed.has(old) and not self._allowed.has(new):
            log.warning("The group %s is now %s. Change its id in SHOUTAN_ALLOW.", old, new)

    async def recover(self) -> None:
        """Take up the messages that nobody is working on, such as those of a process that has ended."""
        ended = await self._peers.ended(await self._store.holders(self._channel.name))
        for chat in await self._store.free(self._channel.name, ended):
            self._wake(chat)
        await self._jobs.offer()

    async def keep_recovering(self) -> NoReturn:
        while True:
            await asyncio.sleep(self._peers.sweep_seconds)
            await self.recover()

    async def drained(self) -> None:
        while busy := self._busy():
            await asyncio.wait(busy)

    @property
    def _is_crowded(self) -> bool:
        return len(self._workers) > _CROWD

    def _busy(self) -> list[asyncio.Task[object]]:
        helpers = self._afterwords, self._notices, self._jobs, self.pushes
        tasks = [*self._workers.values(), *(task for helper in helpers for task in helper.tasks)]
        return [task for task in tasks if not task.done()]

    def _wake(self, chat: str, after: asyncio.Task[None] | None = None) -> asyncio.Task[None]:
        self._woken.add(chat)
        if chat not in self._workers:
            self._workers[chat] = asyncio.create_task(self._work(chat, time.monotonic(), after))
        return self._workers[chat]

    async def _woken_by_peer(self, text: str) -> None:
        holder, _, chat = text.partition(" ")
        if int(holder) == self._peers.number and chat.startswith(f"{self._channel.name}:"):
            self._wake(chat)

    async def _work(self, chat: str, since: float, after: asyncio.Task[None] | None) -> None:
        try:
            if after:
                await asyncio.wait([after])
            while chat in self._woken:
                try:
                    await self._answer_next(chat, since)
                except Exception:
                    log.exception("A message could not be processed; it stays in the inbox.")
                    await asyncio.sleep(self._peers.sweep_seconds)
                    self._woken.add(chat)
                since = time.monotonic()
        finally:
            del self._workers[chat]

    async def _answer_next(self, chat: str, since: float) -> None:
        turn = None
        async with self._slots.taken():
            self._woken.discard(chat)
            entry = await self._store.take(chat, frozenset(self._lingering))
            if isinstance(entry, Elsewhere):
                return await self._peers.tell(Signal.WAKE, f"{entry.holder} {chat}")
            if not entry:
                return None
            if entry.behind:
                self._woken.add(chat)
            if entry.incoming.pushed and not self._allowed.admits(entry.incoming):
                return await self._store.finish(entry)
            started = time.monotonic()
            if entry.replies is None:
                await self._afterwords.yield_to(entry.incoming)
                if not (turn := await self._handling.run(entry)):  # the store says what is left to do
                    return self._woken.add(chat)
            worked = time.monotonic() - started
        if turn:
            if self._is_crowded and not (turn.afterword and turn.afterword.withheld):
                excused = self._notices.with_excuse(entry.incoming, turn.language, turn.replies)
                turn = replace(turn, replies=excused, afterword=None)
            await self._follow_through(entry, turn)
        else:
            await self._deliver(entry, await self._handling.owed(entry))
        metrics.REPLY_SECONDS.labels(self._channel.name).observe(time.monotonic() - since)
        return await self._rests.after(entry.incoming.sender.id, worked, hasty=entry.behind > 0)

    async def _follow_through(self, entry: Entry, turn: Handled) -> None:
        incoming, afterword, trace = entry.incoming, turn.afterword, turn.trace
        if not afterword:
            await self._deliver(entry, turn.replies)
        elif afterword.withheld:
            (plain,) = turn.replies
            self._linger(entry, trace, partial(self._afterwords.replace, incoming, plain, afterword))
        elif message := await self._deliver(entry, turn.replies, lingers=True):
            self._linger(entry, trace, partial(self._afterwords.amend, incoming, message, afterword))
        else:
            await self._store.finish(entry)
        if turn.forgotten:
            await self._store.database.scrub()
        if turn.jobs:
            await self._jobs.start(turn.jobs)

    async def _deliver(self, entry: Entry, replies: list[Reply], *, lingers: bool = False) -> str | None:
        """Returns the name of the last message."""
        message = None
        for done, reply in enumerate(replies, 1):
            try:
                message = await self._channel.deliver(entry.incoming, reply)
                if entry.incoming.pushed and message is None:  # blocked, or the chat is gone
                    await self._job_store.unsubscribe(entry.incoming.chat)
            except Exception:
                log.exception("A reply could not be delivered.")
            if (lingers or replies[done:]) and not await self._store.still_owes(entry, replies[done:]):
                return None
        if not lingers:
            await self._store.finish(entry)
        return message

    def _linger(self, entry: Entry, trace: Trace, start: Callable[[Done], asyncio.Task[None]]) -> None:
        """The message stays held, so the chat's next ones come to this process, where a tap can cancel the words."""

        async def done() -> None:
            await self._store.finish(entry, trace)
            self._lingering.discard(entry.id)

        def end(_: object) -> None:
            if entry.id in self._lingering:  # they failed or were cancelled, so the chat's worker has to finish it
                self._lingering.discard(entry.id)
                if not self._closing:
                    self._wake(entry.incoming.chat)

        self._lingering.add(entry.id)
        start(done).add_done_callback(end)

    async def _forget(self, person: str) -> None:
        """Nothing under way may write the person back."""
        await self._jobs.forget(person)
        await cancel(self._afterwords.tasks_of(person))

    async def _forget_everywhere(self, person: str) -> None:
        await self._peers.tell(Signal.FORGET, person)
        await self._forget(person)
