"""Chooses the group to read when nobody has named one."""

import numpy as np

from board import kernel
from board.life.boundary import group_of
from board.position import Position, points_of
from board.values import Color, Point
from engine.groups import life
from engine.interface import Analysis

_FULL_WEIGHT = 8  # stones; a smaller group is less likely to be the one that a player wonders about


def least_settled(position: Position, analysis: Analysis) -> Point | None:
    """A stone of the group whose fate the engine is least sure of, preferring large groups to stray stones."""
    prospects = np.nansum([life(position, analysis, color) for color in Color], axis=0)
    doubt, names = 1.001 - np.abs(prospects), position.chains()[0]
    weights = doubt * np.bincount(names.ravel())[names]
    left, merits = position.grid != kernel.EMPTY, {}
    while left.any():
        stone = max(sorted(points_of(left)), key=lambda point: weights[point])
        alike = np.abs(prospects - prospects[stone]) < 0.5
        group = group_of(position, stone, ~alike)
        merits[stone] = doubt[group].mean() * min(group.sum(), _FULL_WEIGHT)
        left &= ~group
    return max(merits, key=merits.__getitem__, default=None)
