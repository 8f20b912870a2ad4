"""A process with no peers, whose queues and signals never leave it."""

import asyncio
import logging
import secrets
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from enum import StrEnum
from typing import TypeAlias

from bot.peers.pace import Pace

Handler: TypeAlias = Callable[[str], Awaitable[None]]

log = logging.getLogger(__name__)


class Signal(StrEnum):
    """Any of them may be lost, and then a sweep or a reload makes up for it."""

    WAKE = "wake"  # `HOLDER CHAT`: a message waits in a chat that this process holds
    FORGET = "forget"  # `PERSON`
    LINE = "line"  # `CHAT ID`, or `CHAT JSON` for one that is not kept: a line for the pages that follow the chat
    DEAF = "deaf"  # from the process itself: it has missed signals


class Queue:
    """Runs a handler for each key, in order and a few at once. A key that is queued or running is not added again.

    The store, not the queue, knows what is to be done: its keys are offered again and again until it is.
    """

    def __init__(self, handle: Handler, at_once: int) -> None:
        self._handle, self._slots = handle, asyncio.Semaphore(at_once)
        self.tasks: dict[str, asyncio.Task[None]] = {}

    async def offer(self, keys: Sequence[str]) -> None:
        for key in keys:
            self._start(key)

    async def run(self) -> None:
        """Take what peers offer, until it is cancelled."""
        await asyncio.Future()

    def _start(self, key: str) -> asyncio.Task[None]:
        if key not in self.tasks:
            self.tasks[key] = asyncio.create_task(self._run_one(key))
            self.tasks[key].add_done_callback(lambda _: self.tasks.pop(key))
        return self.tasks[key]

    async def _run_one(self, key: str) -> None:
        async with self._slots:
            try:
                await self._handle(key)
            except Exception:
                log.exception("Queued work failed; it will be offered again.")


class Peers:
    sweep_seconds = 30.0  # between looks in the store for work that nobody is doing

    def __init__(self) -> None:
        self.number = 1 + secrets.randbelow(2**31 - 1)
        self._listeners: dict[Signal, list[Handler]] = defaultdict(list)

    async def ended(self, numbers: Iterable[int]) -> set[int]:
        """Which of these other processes are no longer running."""
        return set(numbers)

    def listen(self, signal: Signal, handle: Handler) -> None:
        self._listeners[signal].append(handle)

    async def tell(self, signal: Signal, text: str) -> None:
        """All the other processes."""

    def queue(self, channel: str, name: str, handle: Handler, at_once: int) -> Queue:
        return Queue(handle, at_once)

    def pace(self, channel: str, a_second: float) -> Pace:
        return Pace(a_second)
