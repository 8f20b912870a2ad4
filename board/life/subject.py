"""Finds the group that a set problem is about, from the stones alone."""

import numpy as np

from board import kernel
from board.life.boundary import Margin, enclose, group_of
from board.position import Mask, Position, beside, points_of, regions
from board.values import Color, Point

_MOSTLY_EMPTY = 0.3  # of the board, in one piece away from all stones
_ONE_SIDED = 0.85  # of that piece's rim


def defender_in(position: Position) -> Color | None:
    """The side that is shut in, if the position looks like a set problem and not like a game.

    In a problem most of the board is empty, the attacker faces that part, and the defender is shut away from it.
    """
    outside = _outside(position)
    if outside.mean() < _MOSTLY_EMPTY or not all((position.grid == color).any() for color in Color):
        return None
    shares = {color: _nearest_to(position, color, outside).sum() for color in Color}
    defender = min(Color, key=shares.__getitem__)
    rows, cols = np.nonzero(position.grid)
    local = not position.last and (np.ptp(rows) + 1) * (np.ptp(cols) + 1) <= position.grid.size / 2
    return defender if local or shares[defender.other] >= _ONE_SIDED * sum(shares.values()) else None


def subjects(position: Position, defender: Color) -> list[Point]:
    """A stone for each of the defender's chains, the likeliest to be the heart of the problem first."""
    grid, empty, outside = position.grid, position.grid == kernel.EMPTY, _outside(position)
    names, liberties = position.chains()
    merits = {}
    for name in np.unique(names[grid == defender]):
        chain = names == name
        stone = min(points_of(chain))
        group, part = group_of(position, stone), enclose(position, stone, Margin.TIGHT)
        facing = (beside(beside(chain) & empty) & outside).sum()
        merits[stone] = (
            chain.sum() + 0.5 * group.sum() + 0.3 * min(liberties[stone], 5) - 0.7 * facing - 0.2 * part.exits.sum()
        )
    return sorted(merits, key=merits.__getitem__, reverse=True)


def _outside(position: Position) -> Mask:
    spaces = regions((position.grid == kernel.EMPTY) & ~beside(position.grid != kernel.EMPTY))
    largest: Mask = spaces == np.bincount(spaces[spaces > 0], minlength=1).argmax()
    return largest & (spaces > 0)


def _nearest_to(position: Position, color: Color, among: Mask) -> Mask:
    """The points of `among` that this colour reaches first over empty ones, within a few steps."""
    own: Mask = position.grid == color
    other: Mask = position.grid == color.other
    empty = ~(own | other)
    for _ in range(5):
        free = empty & ~(own | other)
        own, other = own | beside(own) & free, other | beside(other) & free
    return among & own & ~other
