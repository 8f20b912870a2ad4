"""Plays games between two ways of choosing a move."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

from board.position import Position
from board.rules import Setup
from board.scoring import count
from board.values import BLACK, WHITE, ByColor, Color, Vertex
from engine.final_position import judge
from engine.interface import Engine

T = TypeVar("T")
Mover = Callable[[Position], Awaitable[Vertex]]


async def play_out(movers: ByColor[Mover], setup: Setup, limit: int | None = None) -> Position:
    """Until two passes, or a number of moves that only an endless ko reaches."""
    position = Position.start(setup)
    while position.passes < 2 and position.number < (limit or 3 * setup.size**2):
        position = position.play(await movers.of(position.to_play)(position))
    return position


async def margin(engine: Engine, one: Mover, other: Mover, setup: Setup, color: Color) -> float:
    """By how much `one`, playing `color`, wins."""
    end = await play_out(ByColor(one, other) if color is BLACK else ByColor(other, one), setup)
    return count(end, (await judge(engine, end)).dead).lead(color)


async def margins(engine: Engine, one: Mover, other: Mover, setup: Setup, games: int) -> list[float]:
    """Colours alternate."""
    return await together(margin(engine, one, other, setup, WHITE if i % 2 else BLACK) for i in range(games))


async def together(games: Iterable[Awaitable[T]], at_once: int = 12) -> list[T]:
    room = asyncio.Semaphore(at_once)

    async def one(game: Awaitable[T]) -> T:
        async with room:
            return await game

    return await asyncio.gather(*map(one, games))
