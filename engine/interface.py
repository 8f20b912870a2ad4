"""What every engine offers."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from board.position import Position
from board.values import BLACK, Color, Vertex


class Priority(IntEnum):
    LIVE = 0  # a player is waiting
    BACKGROUND = 1


@dataclass(frozen=True, slots=True)
class Score:
    """How the game stands. It is read only through a colour, so there is no sign to get wrong."""

    black_lead: float
    black_winrate: float

    def lead(self, color: Color) -> float:
        return self.black_lead * color.sign

    def winrate(self, color: Color) -> float:
        return self.black_winrate if color is BLACK else 1 - self.black_winrate


@dataclass(frozen=True, slots=True)
class Candidate:
    at: Vertex
    prior: float
    visits: int
    score: Score  # after this move; with no visits, that of the position before it
    line: tuple[Vertex, ...]  # the expected play, starting with this move


@dataclass(frozen=True, slots=True, eq=False)
class Analysis:
    score: Score
    policy: NDArray[np.float32]  # by Point: the network's probability for each move, 0 where it is illegal
    pass_policy: float
    ownership: NDArray[np.float32]  # by Point: from 1 for Black's to -1 for White's
    candidates: tuple[Candidate, ...]  # best first, never empty

    @property
    def best(self) -> Vertex:
        return self.candidates[0].at


class Engine(Protocol):
    async def analyze(self, position: Position, visits: int = 1, priority: Priority = Priority.LIVE) -> Analysis:
        """Search the position; one visit is the network's first impression. Cancelling the call cancels the work.

        A position after two passes is judged as if play went on. Raises EngineError.
        """

    async def close(self) -> None: ...


@dataclass(frozen=True)
class InBackground:
    """An engine whose every question gives way to live moves."""

    engine: Engine

    async def analyze(self, position: Position, visits: int = 1, priority: Priority = Priority.LIVE) -> Analysis:
        return await self.engine.analyze(position, visits, Priority.BACKGROUND)

    async def close(self) -> None:
        """The engine is its owner's to close."""


def visits_for(position: Position, on_full_board: int) -> int:
    """A search that takes about as long on any board."""
    return round(on_full_board * min(2.5, 19 / position.size))
