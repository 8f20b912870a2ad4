"""Estimates how hard a puzzle is for a person, from its size and from how far it goes against the engine's instinct."""

import bisect
import math
from collections.abc import Sequence

from board.life.slice import Slice
from board.position import Position
from board.puzzles.puzzle import EASIEST, Theme
from board.values import Point
from engine.interface import Engine
from engine.life.frame import framed
from tools.puzzles.themes import SACRIFICES

_GRADE_STARTS = (3.3, 4.1, 4.9, 5.7, 6.5, 7.3, 8.1, 8.9, 9.8)  # of the grades after the first
_MOST_SURPRISE, _MOVES_THAT_COUNT = 5.0, 4


async def hardness(engine: Engine, part: Slice, line: Sequence[Position], proof: int, themes: Sequence[Theme]) -> float:
    """The line starts with the puzzle's position. `proof` is the size of the trusting solver's."""
    frame = framed(line[0], part.defender, part.area)
    position, area, surprises = frame.position, frame.cut(part.area), []
    for number, after in enumerate(line[1 : 2 * _MOVES_THAT_COUNT]):
        assert after.last
        assert isinstance(after.last.at, Point)
        at = frame.own(after.last.at)
        if number % 2 == 0:
            policy = (await engine.analyze(position)).policy
            surprises.append(-math.log(policy[at] / policy[area].sum() + 1e-6))
        position = position.replay(after.last._replace(at=at))
    first, later = min(surprises[0], _MOST_SURPRISE), min(sum(surprises[1:]), _MOST_SURPRISE)
    room = int((part.area & (line[0].grid == 0)).sum())
    tricks = len(SACRIFICES.intersection(themes)) + 3 * (Theme.KO in themes or Theme.SEKI in themes)
    return 0.3 * room + 0.4 * math.log(proof) + 0.35 * len(surprises) + 0.8 * first + 0.35 * later + 0.4 * tricks


def grade(score: float) -> int:
    return EASIEST + bisect.bisect(_GRADE_STARTS, score)
