"""Makes the wall around a shape safe beyond doubt, with no stone to spare."""

import numpy as np

from board.life.boundary import Margin, enclose
from board.life.slice import edge, ringed
from board.position import Grid, Mask, beside, mask_of, reached
from board.values import BLACK, WHITE, Point
from tools.puzzles.harvest import shut_in
from tools.puzzles.shapes import SIZE, main_stone, position_of

_SPARE, _SPARE_IF_CUT = 3, 4  # liberties outside, off the first line, that a chain of the wall needs
_MOST_REPAIRS = 9
_FAR = mask_of([Point(SIZE - 2, SIZE - 2)], SIZE)
_EDGE = edge(SIZE)


def outside(shape: Grid) -> Mask:
    return reached((shape == 0) & ~_EDGE, _FAR)


def sealed(shape: Grid, random: np.random.Generator) -> Grid | None:
    """Close the gaps in the wall, down to the second line or the first."""
    space = max(shut_in(shape), key=np.count_nonzero, default=None)
    if space is None:
        return None
    shape, empty = shape * (space | (shape == WHITE)), shape == 0
    gaps = beside(space) & empty & ~space
    gaps &= beside(empty & ~space & ~gaps)
    shape[gaps & (~_EDGE | (random.random(shape.shape) < 0.3))] = WHITE
    return None if (beside(outside(shape)) & (shape == BLACK)).any() else shape


def _remedies(shape: Grid) -> Mask:
    """The points where a stone would mend the first weakness found; none if the wall is safe."""
    position, out, white = position_of(shape), outside(shape), shape == WHITE
    space = reached(~white & ~out & ~beside(out), shape == BLACK)
    names, inside, out = position.chains()[0], ringed(space), (shape == 0) & ~space & ~_EDGE & (out | ~beside(space))
    chains = [names == name for name in np.unique(names[white & beside(out) & inside])]
    liberties: list[Mask] = [beside(chain) & out for chain in chains]
    cuts: Mask = np.sum(liberties, axis=0) > 1
    for spare in liberties:
        if spare.sum() < (_SPARE_IF_CUT if (spare & cuts).any() else _SPARE):
            return (
                spare & cuts
                if (spare & cuts).any()
                else spare & ~edge(SIZE, 2)
                if (spare & ~edge(SIZE, 2)).any()
                else spare
            )
    part = enclose(position, main_stone(position), Margin.WIDE)
    return part.open & beside(part.area)


def mended(shape: Grid, random: np.random.Generator) -> Grid | None:
    shape = shape.copy()
    for _ in range(_MOST_REPAIRS):
        if not (remedies := _remedies(shape)).any():
            return shape
        if not (remedies := remedies & ringed(shape == WHITE, 2)).any():
            break
        shape.flat[random.choice(np.flatnonzero(remedies))] = WHITE
    return None


def trimmed(shape: Grid) -> Grid:
    """Take away, the farthest first, the outer stones that a safe wall stays safe without."""
    shape, black = shape.copy(), shape == BLACK
    inner = beside(reached((shape != WHITE) & ~outside(shape) & ~beside(outside(shape)), black))
    centre = np.argwhere(black).mean(0)
    while True:
        stones = np.count_nonzero(shape)
        for at in sorted(map(tuple, np.argwhere((shape == WHITE) & ~inner)), key=lambda at: -np.hypot(*(at - centre))):
            shape[at] = 0
            if (beside(outside(shape)) & black).any() or _remedies(shape).any():
                shape[at] = WHITE
        if np.count_nonzero(shape) == stones:
            return shape
