"""The names of the levels."""

from __future__ import annotations

from dataclasses import dataclass

from board.rank import Rank

WEAKEST, STRONGEST = Rank.parse("25k"), Rank.parse("5d")
RANKS = tuple(Rank(steps) for steps in range(WEAKEST.steps, STRONGEST.steps + 1))


@dataclass(frozen=True)
class Level:
    """A rank to play like, or None for the engine's full strength."""

    rank: Rank | None

    def __str__(self) -> str:
        return str(self.rank or "max")

    @staticmethod
    def parse(text: str) -> Level:
        for level in LEVELS:
            if str(level) == text.lower():
                return level
        raise ValueError(f"{text!r} is not a level; levels run from {WEAKEST} to {STRONGEST}, and max")

    @staticmethod
    def nearest(steps: float) -> Level:
        return Level(min(RANKS, key=lambda rank: abs(rank.steps - steps)))


MAX = Level(None)
LEVELS = (*map(Level, RANKS), MAX)
