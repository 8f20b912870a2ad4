"""Hands the daily problems that are due to the inbox, as fast as live games leave room for."""

import asyncio
from collections.abc import Callable
from datetime import UTC, datetime
from typing import NoReturn

from bot.messages import Channel
from bot.peers.alone import Peers
from bot.store.job_store import JobStore
from bot.tasks import until_one_ends

_AT_ONCE = 16
_BUSY_PAUSE, _IDLE_PAUSE = 1.0, 5.0
_PATIENCE = 30.0  # seconds for one push, after which the others go on without it


class Pushes:
    def __init__(
        self, store: JobStore, peers: Peers, channel: Channel, wake: Callable[[str], asyncio.Task[None]]
    ) -> None:
        self._store, self._channel, self._wake = store, channel, wake
        self._queue = peers.queue(channel.name, "push", self._push, _AT_ONCE)

    @property
    def tasks(self) -> list[asyncio.Task[None]]:
        return list(self._queue.tasks.values())

    async def run(self) -> None:
        try:
            await until_one_ends(self._queue.run(), self._watch_the_clock())
        finally:
            for task in self.tasks:
                task.cancel()

    async def hand_over(self, now: datetime) -> None:
        """All that are due at this time, in this process."""
        while chats := await self._store.due(self._channel.name, now):
            for chat in chats:
                await self._push(chat, now)

    async def _watch_the_clock(self) -> NoReturn:
        while True:
            await self._queue.offer(chats := await self._store.due(self._channel.name, datetime.now(UTC)))
            await asyncio.sleep(_BUSY_PAUSE if chats else _IDLE_PAUSE)

    async def _push(self, chat: str, now: datetime | None = None) -> None:
        await self._channel.room()
        await self._store.push(chat, now or datetime.now(UTC))
        await asyncio.wait([self._wake(chat)], timeout=_PATIENCE)
