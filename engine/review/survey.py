"""What each move of a game cost: one look at every position, then search only where it may change the verdict."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from board.position import Position
from board.records.record import Record
from board.values import Color, Move
from engine.interface import Analysis, Engine, visits_for
from engine.whole_game import analyze_all

Values = NDArray[np.float64]

DEEPEST = 32
# For each round: its visits, and for how many suspects, as a fixed number and a share of the game's moves.
_ROUNDS = ((4, 6, 0.17), (16, 6, 0.05), (DEEPEST, 5, 0.015))
_HINDSIGHT = 0.5


@dataclass(frozen=True, eq=False)
class Survey:
    """Move `i` is played in position `i`."""

    moves: Sequence[Move]
    positions: Sequence[Position]
    analyses: Sequence[Analysis]
    visits: Sequence[int]  # as for 19x19

    @cached_property
    def judged(self) -> NDArray[np.bool_]:
        """Not the moves after which the record adds stones by hand, or gives the same side another turn."""
        pairs = zip(self.moves, self.positions[1:], strict=True)
        return np.array([bool(after.last) and after.to_play is not move.color for move, after in pairs], np.bool_)

    @cached_property
    def is_best(self) -> NDArray[np.bool_]:
        return np.array([move.at == one.best for move, one in zip(self.moves, self.analyses, strict=False)], np.bool_)

    @cached_property
    def signs(self) -> Values:
        return np.array([move.color.sign for move in self.moves], np.float64)

    @cached_property
    def leads(self) -> Values:
        """Black's, in each position."""
        return self._with_hindsight([one.score.black_lead for one in self.analyses])

    @cached_property
    def winrates(self) -> Values:
        return self._with_hindsight([one.score.black_winrate for one in self.analyses])

    @cached_property
    def drops(self) -> Values:
        """How far the mover's lead fell."""
        drops = -np.diff(self.leads) * self.signs
        return np.where(self.judged & (drops > 0), drops, 0)

    @cached_property
    def losses(self) -> Values:
        """The engine's own choice is never blamed."""
        return self.drops * ~self.is_best

    def by(self, color: Color | None) -> NDArray[np.bool_]:
        """The judged moves of one side, or of both."""
        return self.judged & (self.signs == color.sign) if color else self.judged

    def _with_hindsight(self, values: list[float]) -> Values:
        """The game itself is a deep line. Where a move did better than the search expected, or was the search's own
        choice, what followed corrects the position before it, and so the blame moves back to the real error.
        """
        for i in reversed(range(len(self.moves))):
            change = values[i + 1] - values[i]
            if self.judged[i] and (change * self.signs[i] > 0 or self.is_best[i]):
                values[i] += _HINDSIGHT * change
        return np.array(values)


async def scan(engine: Engine, record: Record) -> Survey:
    positions = record.positions()
    return Survey(
        record.moves, positions, [one async for one in analyze_all(engine, positions, 1)], [1] * len(positions)
    )


async def investigate(engine: Engine, survey: Survey, color: Color | None = None) -> Survey:
    """Fewer suspects and more visits in each round. With a colour, the other side's moves count for less."""
    for visits, fixed, share in _ROUNDS:
        suspicion = survey.drops * np.where(survey.by(color), 1, 0.6)
        suspects = np.argsort(-suspicion, kind="stable")[: fixed + round(share * len(survey.moves))]
        survey = await deepen(engine, survey, suspects[suspicion[suspects] > 0.5].tolist(), visits)
    return survey


async def deepen(engine: Engine, survey: Survey, moves: Iterable[int], visits: int) -> Survey:
    """Search the positions before and after these moves."""
    wanted = sorted({i for move in moves for i in (move, move + 1) if survey.visits[i] < visits})
    analyses, done, indices = list(survey.analyses), list(survey.visits), iter(wanted)
    positions = [survey.positions[i] for i in wanted]
    async for analysis in analyze_all(engine, positions, visits_for(survey.positions[0], visits)):
        analyses[i := next(indices)], done[i] = analysis, visits
    return Survey(survey.moves, survey.positions, analyses, done)
