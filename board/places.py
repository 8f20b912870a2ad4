"""Parts of the board as players speak of them."""

import math
from collections.abc import Collection
from enum import StrEnum

import numpy as np

from board.position import Mask
from board.values import Point


class Place(StrEnum):
    LOWER_LEFT = "lower-left"
    BOTTOM = "bottom"
    LOWER_RIGHT = "lower-right"
    LEFT = "left"
    CENTRE = "centre"
    RIGHT = "right"
    UPPER_LEFT = "upper-left"
    TOP = "top"
    UPPER_RIGHT = "upper-right"


def place_of(points: Collection[Point], size: int) -> Place:
    """Where the middle of the points lies."""
    row, col = ((np.mean(lines) + 0.5) / size for lines in zip(*points, strict=True))
    return list(Place)[3 * _third(row) + _third(col)]


def corner_of(point: Point, size: int) -> Place:
    return list(Place)[6 * (2 * point.row >= size) + 2 * (2 * point.col >= size)]


def _third(fraction: float) -> int:
    return 0 if fraction < 0.35 else 2 if fraction > 0.65 else 1


def distance(one: Point, other: Point) -> int:
    """In king's moves."""
    return max(abs(one.row - other.row), abs(one.col - other.col))


def nearest(points: Collection[Point], to: Collection[Point]) -> Point:
    return min(sorted(points), key=lambda point: sum(math.dist(point, other) for other in to))


def line_of(point: Point, size: int) -> int:
    """The edge is the first line."""
    return 1 + min(*point, size - 1 - point.row, size - 1 - point.col)


def within(point: Point, reach: int, size: int) -> Mask:
    mask = np.zeros((size, size), np.bool_)
    mask[max(0, point.row - reach) : point.row + reach + 1, max(0, point.col - reach) : point.col + reach + 1] = True
    return mask
