"""Gives a move the one name that a teacher would use first."""

import numpy as np
from numpy.typing import NDArray

from board.places import line_of, within
from board.position import Position
from board.shapes.contact import CONTACT, Pattern
from board.shapes.fights import fight
from board.shapes.open_play import PURPOSES, STEPS
from board.shapes.shape import Name, Shape, Site
from board.values import Point


def name_move(position: Position, point: Point, ownership: NDArray[np.float32] | None = None) -> Shape:
    """`ownership`, from Black's view and as it would be without the move, tells invasions and reductions."""
    site = Site(position, point)
    return (
        fight(site)
        or _first(site, CONTACT + PURPOSES)
        or (_intrusion(site, ownership) if ownership is not None else None)
        or _first(site, STEPS)
        or Shape(Name.OPEN)
    )


def _first(site: Site, patterns: tuple[Pattern, ...]) -> Shape | None:
    turns = list(site.turns())
    return next((shape for pattern in patterns for turn in turns if (shape := pattern(turn))), None)


def _intrusion(site: Site, ownership: NDArray[np.float32]) -> Shape | None:
    """Alone in the opponent's sphere: low and deep is an invasion, and from above a reduction."""
    size, grid = site.before.size, site.before.grid
    near = within(site.point, 2, size)
    theirs = -site.color.sign * float(ownership[near & (grid == 0)].mean())
    if (grid[near] == site.color).any() or (grid[within(site.point, 4, size)] == site.color.other).sum() < 2:
        return None
    if line_of(site.point, size) <= 4:
        return Shape(Name.INVASION) if theirs > 0.4 else None
    return Shape(Name.REDUCTION) if theirs > 0.25 else None
