"""Hands the daily problems that are due to the inbox, as fast as live games leave room for."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from datetime import UTC, datetime
from typing import NoReturn

from bot.store.patience import patiently
from bot.store.store import Entry, Store

_A_SECOND = 28  # messages; Telegram allows about 30
_BUSY_PAUSE, _IDLE_PAUSE = 0.1, 5.0


class Pushes:
    def __init__(self, store: Store, channel: str, enqueue: Callable[[list[Entry]], None]) -> None:
        self._store, self._channel, self._enqueue = store, channel, enqueue
        self._sent = deque[float](maxlen=_A_SECOND)
        self.waiting = 0  # in the inbox

    def note_message(self) -> None:
        """Call it for each message that goes out, live or pushed."""
        self._sent.append(time.monotonic())

    async def run(self) -> NoReturn:
        while True:
            more = await self.hand_over(datetime.now(UTC))
            await asyncio.sleep(_BUSY_PAUSE if more else _IDLE_PAUSE)

    async def hand_over(self, now: datetime) -> bool:
        """Returns whether more may be due."""
        room = _A_SECOND - self.waiting - sum(when > time.monotonic() - 1 for when in self._sent)
        if (room := min(room, _A_SECOND // 5)) <= 0:
            return True
        due, entries = await patiently(self._store.due_pushes, self._channel, now, room)
        self._enqueue(entries)
        return due == room
