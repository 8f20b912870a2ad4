"""Finds the group that a stone belongs to, and the slice in which its fate is decided.

Few groups are sealed in, so a slice rests on a guess at how far the fight can spread. That guess is the margin.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from board import kernel
from board.life.slice import Slice, edge
from board.position import Mask, Position, beside, mask_of, reached, regions
from board.values import Color, Point

_EYE_SPACE, _LOW_LINES = 3, 3  # steps from the group, and lines from the edge
_CRAWL = 5  # the most steps along a second line
_POCKET = 8  # the most empty points of a space that is part of the fight, however far it reaches
_OPEN_GROUND = 8  # the fewest points that are worth running to
_SHORT_OF_LIBERTIES = 3
_STANDS_ALONE = 7  # stones of the attacker that are more likely a group of their own than thrown in


class Margin(IntEnum):
    TIGHT = 1
    WIDE = 2
    LOOSE = 3  # as wide, but it doubts the wall. It is for a problem that has no answer at the others


class Surroundings(NamedTuple):
    """What is known of the rest of a real board: the points that each side owns whoever plays first."""

    defenders: Mask
    attackers: Mask

    @staticmethod
    def unknown(size: int) -> "Surroundings":
        return Surroundings(np.zeros((size, size), np.bool_), np.zeros((size, size), np.bool_))


def group_of(position: Position, target: Point, apart: Mask | None = None) -> Mask:
    """The stones that share a liberty with the target's, or are a clear jump away, and so on. None is in `apart`."""
    grid = position.grid
    own, empty = grid == grid[target], grid == kernel.EMPTY
    group, clear = reached(own, mask_of([target], position.size)), empty & ~beside(~own & ~empty)
    others = own if apart is None else own & ~reached(own, apart)
    while True:
        liberties = beside(group) & empty
        steps = liberties | beside(liberties) & clear | beside(liberties & clear) & empty
        wider = group | reached(others, beside(steps))
        if np.array_equal(wider, group):
            return group
        group = wider


def enclose(
    position: Position, target: Point, margin: Margin, known: Surroundings | None = None, also: Mask | None = None
) -> Slice:
    """The area takes in the points `also`, where they can be reached. The slice may be too large to solve."""
    grid, size = position.grid, position.size
    defender, known = Color(grid[target]), known or Surroundings.unknown(size)
    own, foe, empty = grid == defender, grid == defender.other, grid == kernel.EMPTY
    area = group = group_of(position, target, known.defenders)
    for _ in range(1 + min(margin, Margin.WIDE)):
        area = area | beside(area) & empty
    area |= beside(_eye_space(group, foe, empty)) & empty
    area |= _crawl(area, foe, empty)
    area |= beside(area & empty & edge(size)) & empty  # a hane on the edge needs its block
    if also is not None:
        area = reached(area | also & empty, area)
    area = _with_pockets(area, own, foe, known)

    for _ in range(1 + margin):
        if not (weak := _weak_neighbours(position, area, margin, known.defenders)).any():
            break
        # Room to run, and for a stone that cuts beside it, goes with a chain that is very short of liberties.
        pressed = weak & (position.chains()[1] <= (1 if margin is Margin.TIGHT else _SHORT_OF_LIBERTIES))
        area = _with_pockets(area | weak | beside(weak | beside(pressed) & empty) & empty, own, foe, known)
    if margin >= Margin.WIDE:  # such room goes also with the attacker's chains that were in the area anyway
        pressed = area & foe & (position.chains()[1] <= _SHORT_OF_LIBERTIES)
        area = _with_pockets(area | beside(beside(pressed) & empty) & empty, own, foe, known)
    area |= ~reached(~area, edge(size))

    uncovered = empty & ~(area | beside(foe) | edge(size, 2) | known.attackers)
    parts = regions(uncovered)
    roomy = np.bincount(parts.ravel())[parts] >= _OPEN_GROUND
    return Slice(defender, target, area, uncovered & roomy, own & ~area & ~known.attackers)


def _eye_space(group: Mask, foe: Mask, empty: Mask) -> Mask:
    """The low points that the group gets to before the attacker does."""
    own, other, low = group, foe & ~edge(len(empty), 2), empty & edge(len(empty), _LOW_LINES)
    other = reached(foe, other)
    for _ in range(_EYE_SPACE):
        own = own | beside(own) & low & ~other
        other = other | beside(other) & empty & ~own
    return own


def _crawl(area: Mask, foe: Mask, empty: Mask) -> Mask:
    """Where the second line is open under the wall, the low points up to the first one that the wall does not cover."""
    size = len(area)
    low, third = empty & edge(size, 2), edge(size, 3) & ~edge(size, 2)
    covered = low & ~edge(size) & beside(third & (foe | beside(foe & third)))
    for _ in range(_CRAWL):
        area = area | beside(area & covered) & low
    return area


def _weak_neighbours(position: Position, area: Mask, margin: Margin, alive: Mask) -> Mask:
    """The chains next to the area that might be captured: short of liberties, and either cut off or hemmed in."""
    grid, (names, liberties) = position.grid, position.chains()
    outside, wide = ~area & (grid == kernel.EMPTY), margin >= Margin.WIDE
    cut = np.zeros_like(area)
    for color in Color:
        cut |= (grid == color) & beside((grid == color.other) & ~area)
    weak = np.zeros_like(area)
    for name in np.unique(names[beside(area) & ~area & ~outside & ~alive & (liberties <= _SHORT_OF_LIBERTIES + 1)]):
        chain = names == name
        short, hemmed = liberties[chain][0] <= _SHORT_OF_LIBERTIES, (beside(chain) & outside).sum() <= margin
        doubted = short or hemmed if margin is Margin.LOOSE else short and hemmed
        if doubted or ((short or wide) and (chain & cut).any()):
            weak |= chain
    return weak


def _with_pockets(area: Mask, own: Mask, foe: Mask, known: Surroundings) -> Mask:
    """Add the small spaces next to the area, with the stones of either colour that have no other room."""
    empty = ~(own | foe)
    while True:
        wider = area
        for stones, settled, enough in ((foe, known.attackers, _STANDS_ALONE), (own, known.defenders, 1)):
            spaces = (stones | empty) & ~wider
            parts = regions(spaces)
            room, living = (np.bincount(parts[mask], minlength=kernel.ALL)[parts] for mask in (empty, stones & settled))
            pockets = spaces & (room <= _POCKET) & ((living < enough) | (room == 0))
            wider = wider | reached(pockets, beside(wider))
        if np.array_equal(wider, area):
            return area
        area = wider
