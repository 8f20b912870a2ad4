"""Keeps a channel to its platform's rate of messages, with players who are waiting first.

Each message books a little more of the time ahead, and has to wait while too much is booked. The more urgent it is,
the more it allows. So live replies may come in a burst, and spare ones only ever fill the gaps.
"""

import asyncio
import time

_NOTICE, _LIVE, _SPARE = 1.3, 1.0, 0.1  # seconds that may be booked ahead
_SPARE_SHARE = 0.95  # of the rate, at the most


class Pace:
    def __init__(self, a_second: float) -> None:
        self._gap, self._booked, self._last_spare = 1 / a_second, 0.0, 0.0
        self._lines = {ahead: asyncio.Lock() for ahead in (_NOTICE, _LIVE, _SPARE)}

    async def take(self, *, notice: bool = False) -> None:
        """Wait for one message's turn. A notice goes before the replies that are waiting."""
        async with self._lines[ahead := _NOTICE if notice else _LIVE]:
            await self._wait(self._gap, ahead)

    async def room(self) -> None:
        """Wait until a message that nobody is waiting for would delay no other. It still has to `take` its turn."""
        async with self._lines[_SPARE]:
            turn = max(self._last_spare + self._gap / _SPARE_SHARE, time.monotonic() - self._gap)
            await asyncio.sleep(turn - time.monotonic())
            await self._wait(0, _SPARE)
            self._last_spare = max(turn, time.monotonic() - self._gap)

    async def _wait(self, cost: float, ahead: float) -> None:
        while (seconds := await self._book(cost, ahead)) > 0:  # noqa: ASYNC110 (it waits for time, not for an event)
            await asyncio.sleep(seconds)

    async def _book(self, cost: float, ahead: float) -> float:
        """Book `cost` seconds, or else return how long to wait before asking again."""
        now = time.monotonic()
        if (wait := self._booked - ahead - now) <= 0:
            self._booked = max(self._booked, now) + cost
        return wait
