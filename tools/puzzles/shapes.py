"""A shape is one group and its wall on an empty 19x19 grid. Black defends, at the bottom or in the lower left."""

import numpy as np

from board.life.slice import ringed
from board.life.symmetry import SYMMETRIES, turned_grid
from board.position import Grid, Mask, Position, beside
from board.rules import Rules, Setup
from board.values import BLACK, WHITE, Color, Point

SIZE = 19
_CLEAR_OF_CORNERS = 4  # a shape with so many empty lines on each side is the same wherever it stands
_EMPTY = Position.start(Setup(SIZE, Rules.JAPANESE))


def position_of(shape: Grid, to_play: Color = BLACK) -> Position:
    """Stones without liberties are lifted."""
    stones = {Point(*at): Color(shape[tuple(at)]) for at in np.argwhere(shape).tolist()}
    return _EMPTY.edited(stones).with_turn(to_play)


def swapped(grid: Grid) -> Grid:
    return np.array([0, WHITE, BLACK], np.int8)[grid]


def standard(shape: Grid) -> Grid:
    """The same for all shapes that differ only by symmetry, or by their place along a side."""
    views = []
    for symmetry in SYMMETRIES:
        view = turned_grid(shape, symmetry)
        rows, cols = np.nonzero(view)
        left, right = cols.min(), SIZE - 1 - cols.max()
        if min(left, right) >= _CLEAR_OF_CORNERS:
            view, left = np.roll(view, (right - left) // 2, 1), _CLEAR_OF_CORNERS
        views.append((rows.min() + rows.max(), left, view.tobytes()))
    return np.frombuffer(min(views)[2], np.int8).reshape(SIZE, SIZE)


def main_stone(position: Position) -> Point:
    """A stone of Black's largest chain, or of the one with most liberties among equals."""
    names, liberties = position.chains()
    black = position.grid == BLACK
    merit = (np.bincount(names.ravel())[names] * 32 + liberties) * black
    return Point(*divmod(int(merit.argmax()), position.size))


def varied(shape: Grid, inside: Mask, helped: Color | None, random: np.random.Generator) -> Grid:
    """One small change on the points `inside`, in favour of one colour or of neither."""
    shape, (black, white, empty) = shape.copy(), (inside & (shape == stone) for stone in (BLACK, WHITE, 0))
    near = empty & ringed(black)

    def change(among: Mask, stone: int) -> Mask:
        chosen = np.zeros_like(among)
        if among.any():
            chosen.flat[random.choice(np.flatnonzero(among))] = True
        shape[chosen] = stone
        return chosen

    luck = random.random()
    if helped is BLACK:
        change(*((white, 0) if luck < 0.5 and white.any() else (near, BLACK)))
    elif helped is WHITE:
        change(
            *((black, 0) if luck < 0.5 else (near, WHITE) if luck < 0.85 else (black & beside(shape == WHITE), WHITE))
        )
    elif luck < 0.5:
        change(ringed(change(black, 0)) & empty, BLACK)
    elif luck < 0.7:
        change(ringed(change(white, 0)) & near, WHITE)
    else:
        change(ringed(change(near, WHITE)) & empty, BLACK)
    return shape
