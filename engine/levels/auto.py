"""The `auto` level: a staircase that settles where a player wins half the games."""

from __future__ import annotations

from dataclasses import dataclass

from board.rank import Rank
from engine.levels.level import Level

_STRIDES = (1, 2, 3)  # ranks moved by the first, the second and any later game of a streak


@dataclass(frozen=True)
class AutoLevel:
    level: Level = Level(Rank.parse("18k"))  # noqa: RUF009 (frozen)
    streak: int = 0  # wins in a row, or minus the losses

    @property
    def rank(self) -> Rank:
        assert self.level.rank
        return self.level.rank

    def within(self, low: Rank, high: Rank) -> AutoLevel:
        """If it lies outside the range that the player's moves show, it goes to the middle of that."""
        return self if low <= self.rank <= high else AutoLevel(Level.nearest((low.steps + high.steps) / 2))

    def after(self, *, won: bool) -> AutoLevel:
        way = 1 if won else -1
        run = max(0, self.streak * way)
        return AutoLevel(Level.nearest(self.rank.steps + way * _STRIDES[min(run, 2)]), way * (run + 1))
