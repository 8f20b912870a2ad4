"""Starting, ordering and ending asyncio tasks."""

import asyncio
import logging
from collections.abc import Coroutine, Iterable
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

Work: TypeAlias = Coroutine[Any, Any, object]

log = logging.getLogger(__name__)


class Errands(set[asyncio.Task[object]]):
    """Tasks that nobody waits for, while they run."""

    def start(self, work: Work) -> asyncio.Task[object]:
        self.add(task := asyncio.create_task(work))
        task.add_done_callback(self._end)
        return task

    def _end(self, task: asyncio.Task[object]) -> None:
        self.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Work in the background failed.", exc_info=error)


class Locks:
    """One for each name, for as long as it is in use."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def __call__(self, name: str) -> asyncio.Lock:
        return self._locks.setdefault(name, asyncio.Lock())


async def cancel(tasks: Iterable[asyncio.Task[Any]]) -> None:
    for task in (tasks := list(tasks)):
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


async def until_one_ends(*work: Work) -> None:
    tasks = [asyncio.create_task(one) for one in work]
    try:
        for task in (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
            task.result()
    finally:
        await cancel(tasks)
