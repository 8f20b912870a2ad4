"""Analysis of many positions at once."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Iterable

from board.position import Position
from engine.interface import Analysis, Engine, Priority

_AT_ONCE = 48  # enough to fill every worker's batches, and few enough to bound the memory of the trees


async def analyze_all(engine: Engine, positions: Iterable[Position], visits: int) -> AsyncIterator[Analysis]:
    """Yield each position's analysis in order, as background work."""
    running: deque[asyncio.Task[Analysis]] = deque()
    try:
        for position in positions:
            running.append(asyncio.create_task(engine.analyze(position, visits, Priority.BACKGROUND)))
            if len(running) >= _AT_ONCE:
                yield await running.popleft()
        while running:
            yield await running.popleft()
    finally:
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
