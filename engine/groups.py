"""Groups and areas as the engine's ownership shows them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from board.places import Place, nearest
from board.position import Mask, Position, beside, points_of
from board.scoring import parts
from board.values import Color, Point
from engine.interface import Analysis


@dataclass(frozen=True)
class Group:
    color: Color
    stones: frozenset[Point]
    anchor: Point  # the stone to call it by


@dataclass(frozen=True)
class Area:
    place: Place
    points: float


def life(position: Position, analysis: Analysis, color: Color) -> NDArray[np.float64]:
    """On each stone of this colour, its chain's prospects from 1 for alive to -1 for dead. NaN elsewhere."""
    names = position.chains()[0]
    means = np.bincount(names.ravel(), analysis.ownership.ravel()) / np.bincount(names.ravel()).clip(1)
    return np.where(position.grid == color, color.sign * means[names], np.nan)


def groups_of(position: Position, stones: Mask, color: Color, near: Point | None = None) -> list[Group]:
    """The stones in bunches, with at most two empty points between neighbours."""
    bunches = [points_of(part & stones) for part in parts(stones | (beside(stones) & (position.grid == 0)))]
    return [Group(color, bunch, nearest(bunch, [near] if near else bunch)) for bunch in bunches]
