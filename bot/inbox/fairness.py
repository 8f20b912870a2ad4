"""Shares the machine between chats."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from cachetools import LRUCache

_REST_A_SECOND = 3.0  # of work, so one person has at most a quarter of the time
_REST_A_MESSAGE = 1.0  # for one sent without waiting for its answer; Telegram asks for a second between a chat's too
_CREDIT = 15.0  # seconds of rest that a person may owe, which is more than real use ever does
_LONGEST_REST = 9.0
_COMPANY = 2.0  # seconds for which a person counts as present


class Slots:
    """First come, first served. A turn that is slow, as for a download, goes on without its slot."""

    def __init__(self, count: int, seconds: float) -> None:
        self._free, self._seconds = asyncio.Semaphore(count), seconds

    @asynccontextmanager
    async def taken(self) -> AsyncIterator[None]:
        await self._free.acquire()
        held = [self._free]

        def release() -> None:
            if held:
                held.pop().release()

        timer = asyncio.get_running_loop().call_later(self._seconds, release)
        try:
            yield
        finally:
            timer.cancel()
            release()


class Rests:
    """Slows down a person who asks for more than their share, but only while others are playing."""

    def __init__(self) -> None:
        self._rested_at: LRUCache[str, float] = LRUCache(10_000)
        self._latest, self._other_seen = ("", -_COMPANY), -_COMPANY

    async def after(self, person: str, seconds: float, *, hasty: bool) -> None:
        now = time.monotonic()
        if self._latest[0] != person:
            self._other_seen = self._latest[1]
        self._latest = person, now
        earned = min(_REST_A_SECOND * seconds + _REST_A_MESSAGE * hasty, _LONGEST_REST)
        owed = max(self._rested_at.get(person, now) - now, 0) + earned
        if now - self._other_seen > _COMPANY:
            owed = min(owed, _CREDIT)
        self._rested_at[person] = now + owed
        if owed > _CREDIT:
            await asyncio.sleep(owed - _CREDIT)
