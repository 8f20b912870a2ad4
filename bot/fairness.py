"""Shares the machine between chats."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from cachetools import LRUCache

_REST_A_SECOND = 3.0  # of work, so one person has at most a quarter of the time
_HASTY_REST_A_SECOND = 9.0  # on a message that was sent without waiting for the answer: a tenth
_REST_A_MESSAGE = 1.0  # more for such a one; Telegram asks for a second between a chat's too
_CREDIT = 15.0  # seconds of rest that a person may owe, which is more than real use ever does
_LONGEST_REST = 15.0
_COMPANY = 2.0  # seconds for which a person counts as present


class Slots:
    """First come, first served. A turn that is slow, as for a download, goes on without its slot."""

    def __init__(self, count: int, seconds: float) -> None:
        self._free, self._seconds = asyncio.Semaphore(count), seconds
        self.in_use = 0

    @asynccontextmanager
    async def taken(self) -> AsyncIterator[None]:
        await self._free.acquire()
        held = [self._free]
        self.in_use += 1

        def release() -> None:
            if held:
                held.pop().release()
                self.in_use -= 1

        timer = asyncio.get_running_loop().call_later(self._seconds, release)
        try:
            yield
        finally:
            timer.cancel()
            release()


class Turns(Slots):
    """The messages that a process handles at once, of all its channels."""

    def __init__(self) -> None:
        super().__init__(12, 1.0)

    def is_a_rush(self) -> bool:
        return self.in_use >= 3


class Rests:
    """Slows down a person who asks for more than their share, but only while others are playing."""

    def __init__(self) -> None:
        self._rested_at: LRUCache[tuple[str, str], float] = LRUCache(10_000)
        self._latest, self._other_seen = ("", -_COMPANY), -_COMPANY

    async def after(self, person: str, seconds: float, *, hasty: bool = False, account: str = "turns") -> None:
        """Each account has its own credit."""
        now = time.monotonic()
        if self._latest[0] != person:
            self._other_seen = self._latest[1]
        self._latest = person, now
        earned = _HASTY_REST_A_SECOND * seconds + _REST_A_MESSAGE if hasty else _REST_A_SECOND * seconds
        owed = max(self._rested_at.get((person, account), now) - now, 0) + min(earned, _LONGEST_REST)
        if now - self._other_seen > _COMPANY:
            owed = min(owed, _CREDIT)
        self._rested_at[person, account] = now + owed
        if owed > _CREDIT:
            await asyncio.sleep(owed - _CREDIT)
