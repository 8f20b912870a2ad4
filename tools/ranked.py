"""The ranked games, split once into those that the levels are fitted to and those that they are tested on."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from board.position import Position
from board.rank import Rank
from board.rules import Rules, Setup
from board.values import ByColor, Point
from engine.interface import Analysis, Engine
from engine.levels.cues import far_points
from engine.whole_game import analyze_all
from tools.games import record, rows
from tools.matches import Mover, play_out

MEASURED_MOVES = 200  # of each game; many records end by resignation soon after


@dataclass(frozen=True)
class RankedGame:
    name: str
    ranks: ByColor[Rank]
    row: dict[str, object]

    def positions(self) -> list[Position]:
        return record(self.row).positions()


def ranked_games(path: Path, *, held_out: bool) -> list[RankedGame]:
    """A third of the games, chosen by a hash of their names, is held out."""
    return [
        RankedGame(row["id"], ByColor(Rank.parse(row["black_rank"]), Rank.parse(row["white_rank"])), row)
        for row in rows(path)
        if (zlib.crc32(row["id"].encode()) % 3 == 0) == held_out
    ]


def loss_and_far(before: Position, after: Position, analyses: Sequence[Analysis]) -> tuple[float, float]:
    """The points that a move lost, by the analyses before and after it, and whether it left the local fight.

    A gain counts as no loss.
    """
    assert after.last
    color, at = after.last
    loss = analyses[0].score.lead(color) - analyses[1].score.lead(color)
    return max(0.0, loss), float(isinstance(at, Point) and far_points(before)[at])


def style(positions: Sequence[Position], analyses: Sequence[Analysis]) -> np.ndarray:
    """`loss_and_far` for each of a game's measured moves."""
    count = min(MEASURED_MOVES, len(positions) - 1)
    return np.array([loss_and_far(positions[i], positions[i + 1], analyses[i : i + 2]) for i in range(count)])


async def game_style(engine: Engine, positions: Sequence[Position]) -> np.ndarray:
    measured = positions[: MEASURED_MOVES + 1]
    return style(measured, [analysis async for analysis in analyze_all(engine, measured, 1)])


async def self_play_style(engine: Engine, mover: Mover) -> np.ndarray:
    """The mean `style` of one game, under the rules and komi that most of the ranked games have."""
    end = await play_out(ByColor(mover, mover), Setup.standard(19, Rules.JAPANESE), MEASURED_MOVES)
    return np.asarray((await game_style(engine, end.line())).mean(0))
