"""Reads a game's moves as a rank: a small network scores each move's signs, and the scores are averaged."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from board.position import Position
from board.values import ByColor, Color
from engine.interface import Analysis
from engine.levels.cues import Floats
from engine.rank.signs import signs

FILE = Path(__file__).with_name("model.json")
MEASURED_MOVES = 240
KNOTS = (-26, -12, -3, 9)  # in `Rank.steps`
_FEWEST_MOVES = 15  # by each side


class Reading(NamedTuple):
    score: float  # on the scale of `Rank.steps`, but drawn toward the middle
    moves: int


@dataclass(frozen=True)
class Evidence:
    own: Reading
    opponent: Reading
    matched: bool  # it was an even game between people, who are mostly of about one rank


class RankModel(NamedTuple):
    hidden: Floats
    bias: Floats
    output: Floats
    curve: Floats  # the usual score at each of the KNOTS
    noise: Floats  # the variances of a player's style, a game's course, and one move
    shared: Floats  # the opponent's covariance with the style, and with the course

    def read(self, rows: Floats) -> Reading:
        return Reading(round(float((np.maximum(rows @ self.hidden + self.bias, 0) @ self.output).mean()), 2), len(rows))

    def save(self) -> None:
        rounded = {name: values.astype(float).round(5).tolist() for name, values in self._asdict().items()}
        FILE.write_text(json.dumps(rounded, separators=(",", ":")) + "\n")


@cache
def shipped() -> RankModel:
    return RankModel(**{name: np.array(values, np.float32) for name, values in json.loads(FILE.read_text()).items()})


def evidence_in(positions: Sequence[Position], scan: Sequence[Analysis], *, matched: bool) -> ByColor[Evidence | None]:
    """None with too few moves, and on any board but the 19x19 that the model was fitted on."""
    setup = positions[0].setup
    rows = signs(positions[: MEASURED_MOVES + 1], scan) if setup.size == 19 else {}
    sides = ([row for i, row in rows.items() if positions[i].to_play is color] for color in Color)
    black, white = (shipped().read(np.array(side)) if len(side) >= _FEWEST_MOVES else None for side in sides)
    if not (black and white):
        return ByColor(None, None)
    even = matched and not setup.handicap and 0 <= setup.komi <= 8
    return ByColor(Evidence(black, white, even), Evidence(white, black, even))
