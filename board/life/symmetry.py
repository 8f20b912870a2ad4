"""The eight ways to turn and mirror a board."""

import numpy as np
from numpy.typing import NDArray

from board.position import Scalar
from board.values import Point

SYMMETRIES = range(8)  # 0 changes nothing


def turned(point: Point, symmetry: int, size: int) -> Point:
    row = size - 1 - point.row if symmetry & 1 else point.row
    col = size - 1 - point.col if symmetry & 2 else point.col
    return Point(col, row) if symmetry & 4 else Point(row, col)


def turned_grid(grid: NDArray[Scalar], symmetry: int) -> NDArray[Scalar]:
    """Moves what is on each point to where `turned` puts that point."""
    flipped = grid[:: -1 if symmetry & 1 else 1, :: -1 if symmetry & 2 else 1]
    return np.ascontiguousarray(flipped.T if symmetry & 4 else flipped)


def undoing(symmetry: int) -> int:
    return {5: 6, 6: 5}.get(symmetry, symmetry)
